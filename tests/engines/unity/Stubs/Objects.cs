// Stand-ins for the parts of UnityEngine that the package uses, written from Unity's scripting
// reference. Members marked "Test" are not Unity's.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public enum HideFlags { None = 0, HideInInspector = 2 }

    /// <summary>As in Unity, a destroyed object equals null.</summary>
    public class Object
    {
        bool destroyed;

        public virtual string name { get; set; }
        public HideFlags hideFlags { get; set; }

        public static void Destroy(Object target)
        {
            if (target != null)
            {
                target.Dismantle();
                target.destroyed = true;
            }
        }

        public static bool operator ==(Object a, Object b) => ReferenceEquals(Living(a), Living(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();

        internal virtual void Dismantle() { }

        protected void RequireAlive()
        {
            if (destroyed)
            {
                throw new InvalidOperationException($"a destroyed {GetType().Name} was used");
            }
        }

        static object Living(Object target) => ReferenceEquals(target, null) || target.destroyed ? null : target;
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();
        bool active = true;

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public bool activeInHierarchy => active && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);

        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject(type.ToString()).AddComponent<MeshRenderer>().gameObject;

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            var component = (Component)Activator.CreateInstance(componentType, true);
            component.gameObject = this;
            Components.Add(component);
            (component as Behaviour)?.Join();
            return component;
        }

        public void SetActive(bool value)
        {
            active = value;
            foreach (Behaviour behaviour in transform.GetComponentsInChildren<Behaviour>(true).OrderBy(behaviour => behaviour.Order))
            {
                behaviour.Refresh();
            }
        }

        internal override void Dismantle()
        {
            SetActive(false);
            foreach (Component component in transform.GetComponentsInChildren<Component>(true))
            {
                Destroy(component);
            }
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;

        public bool TryGetComponent<T>(out T component) where T : Component
        {
            component = gameObject.Components.OfType<T>().FirstOrDefault();
            return component != null;
        }

        public T GetComponentInParent<T>() where T : Component => TryGetComponent(out T own) ? own : transform.parent?.GetComponentInParent<T>();

        public T GetComponentInChildren<T>() => GetComponentsInChildren<T>(false).FirstOrDefault();

        public T[] GetComponentsInChildren<T>(bool includeInactive) => !includeInactive && !gameObject.activeInHierarchy
            ? new T[0]
            : gameObject.Components.OfType<T>().Concat(Enumerable.Range(0, transform.childCount)
                .SelectMany(i => transform.GetChild(i).GetComponentsInChildren<T>(includeInactive))).ToArray();
    }

    public class Behaviour : Component
    {
        internal Action Update;
        internal Action LateUpdate;
        readonly Stack<IEnumerator> coroutine = new Stack<IEnumerator>();
        bool awake;

        public bool isActiveAndEnabled { get; private set; }

        internal int Order => GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;

        internal void Join()
        {
            Update = Message("Update");
            LateUpdate = Message("LateUpdate");
            TestPlayer.Add(this);
            Refresh();
        }

        internal void Refresh()
        {
            bool was = isActiveAndEnabled;
            isActiveAndEnabled = gameObject.activeInHierarchy;
            if (isActiveAndEnabled && !awake)
            {
                awake = true;
                Message("Awake")?.Invoke();
                if (Method("Start") != null)
                {
                    coroutine.Push((IEnumerator)Method("Start").Invoke(this, null));
                }
            }
            if (was != isActiveAndEnabled)
            {
                Message(was ? "OnDisable" : "OnEnable")?.Invoke();
            }
        }

        /// <summary>Runs Start, which must be a coroutine, up to its next wait.</summary>
        internal void Resume()
        {
            while (coroutine.Count > 0)
            {
                if (!coroutine.Peek().MoveNext())
                {
                    coroutine.Pop();
                }
                else if (coroutine.Peek().Current is IEnumerator inner)
                {
                    coroutine.Push(inner);
                }
                else
                {
                    return;
                }
            }
        }

        internal override void Dismantle() => Message("OnDestroy")?.Invoke();

        MethodInfo Method(string message) => GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic | BindingFlags.Public);

        Action Message(string message) => (Action)Method(message)?.CreateDelegate(typeof(Action), this);
    }

    public class MonoBehaviour : Behaviour { }

    public static class Time
    {
        public static double realtimeSinceStartupAsDouble { get; internal set; }
        public static float unscaledDeltaTime { get; internal set; }
    }

    public static class Debug
    {
        public static void LogWarning(object message, Object context) => Console.Error.WriteLine(message);
    }

    /// <summary>Unity's frame: Update, coroutines, animation, LateUpdate, each in execution order.</summary>
    public static class TestPlayer
    {
        static Behaviour[] behaviours = new Behaviour[0];

        public static void RunFrame(double now)
        {
            Time.unscaledDeltaTime = (float)(now - Time.realtimeSinceStartupAsDouble);
            Time.realtimeSinceStartupAsDouble = now;
            Run(behaviour => behaviour.Update?.Invoke());
            Run(behaviour => behaviour.Resume());
            Run(behaviour => (behaviour as Animator)?.Evaluate());
            Run(behaviour => behaviour.LateUpdate?.Invoke());
        }

        internal static void Add(Behaviour behaviour) =>
            behaviours = behaviours.Where(known => known != null).Append(behaviour).OrderBy(known => known.Order).ToArray();

        static void Run(Action<Behaviour> step)
        {
            foreach (Behaviour behaviour in behaviours)
            {
                if (behaviour.isActiveAndEnabled)
                {
                    step(behaviour);
                }
            }
        }
    }
}
