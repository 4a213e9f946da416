using System;
using UnityEngine;

namespace Animblend
{
    /// <summary>What decides, beside the weights set by hand, which parts the stream has.</summary>
    public enum WeightSource
    {
        /// <summary>Nothing else.</summary>
        Manual,

        /// <summary>The stream has a part only while GRETA is moving it.</summary>
        Greta,

        /// <summary>The Animator keeps the parts that its active layers are named after.</summary>
        AnimatorLayers,
    }

    public enum PoseTiming
    {
        /// <summary>Early in LateUpdate: over the Animator and its IK pass, under IK scripts.</summary>
        AfterAnimator,

        /// <summary>In Update: the Animator overwrites whatever it animates.</summary>
        BeforeAnimator,

        /// <summary>Late in LateUpdate: over IK scripts too.</summary>
        AfterIK,
    }

    public enum RootOwner
    {
        /// <summary>The transform follows the daemon.</summary>
        Daemon,

        /// <summary>Unity moves the transform, and the daemon is told its placement and speed.</summary>
        Engine,
    }

    [Serializable]
    public struct PartWeight
    {
        public BodyParts parts;

        [Range(0, 1)]
        public float weight;
    }

    [Serializable]
    public struct BoneChoice
    {
        [Tooltip("The name of one of the daemon's joints, or a humanoid role such as leftUpperArm.")]
        public string joint;

        public Transform bone;
    }
}
