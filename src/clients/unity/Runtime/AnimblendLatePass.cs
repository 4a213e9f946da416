using System;
using UnityEngine;

namespace Animblend
{
    /// <summary>Gives the character a turn after other scripts: a class has only one execution order.</summary>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(30000)]
    internal sealed class AnimblendLatePass : MonoBehaviour
    {
        public Action Turn { get; set; }

        void LateUpdate() => Turn?.Invoke();
    }
}
