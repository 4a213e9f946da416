using System;
using System.Collections;

namespace UnityEngine
{
    public static class Mathf
    {
        public static float Abs(float f) => Math.Abs(f);
    }

    public class WaitUntil : IEnumerator
    {
        readonly Func<bool> predicate;

        public WaitUntil(Func<bool> predicate) { this.predicate = predicate; }

        public object Current => null;

        public bool MoveNext() => !predicate();
        public void Reset() { }
    }

    public sealed class WaitForSeconds : WaitUntil
    {
        public WaitForSeconds(float seconds) : base(IsPast(Time.realtimeSinceStartupAsDouble + seconds)) { }

        static Func<bool> IsPast(double end) => () => Time.realtimeSinceStartupAsDouble >= end;
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();

    public delegate void UnityAction<T>(T argument);

    public class UnityEvent
    {
        UnityAction listeners;

        public void AddListener(UnityAction call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }

    public class UnityEvent<T>
    {
        UnityAction<T> listeners;

        public void AddListener(UnityAction<T> call) => listeners += call;
        public void Invoke(T argument) => listeners?.Invoke(argument);
    }
}
