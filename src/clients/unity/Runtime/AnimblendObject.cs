using System.Collections.Generic;
using UnityEngine;

namespace Animblend
{
    /// <summary>
    /// Shares this object with the daemon while it is enabled. Its box is its own Box Collider if it has
    /// one, and else the bounds of the meshes at and below it.
    /// </summary>
    [AddComponentMenu("Animblend/Animblend Object")]
    [DisallowMultipleComponent]
    public sealed class AnimblendObject : MonoBehaviour
    {
        [Tooltip("Its name in the daemon's commands and in GRETA's documents. If empty, the game object's.")]
        public string objectName = "";

        [Tooltip("Characters walk round it, and keep their hands out of it.")]
        public bool solid = true;

        [Tooltip("Characters can sit on it, facing its +Z.")]
        public bool seat;

        [Tooltip("Metres from its bottom to where one sits. At 0 that is its top, or 0.45 if it is over 0.6 high.")]
        [Range(0, 0.8f)]
        public float seatHeight;

        internal static List<AnimblendObject> Enabled { get; } = new List<AnimblendObject>();

        void OnEnable() => Enabled.Add(this);

        void OnDisable() => Enabled.Remove(this);
    }
}
