using System.Collections.Generic;

namespace UnityEngine
{
    public enum HumanBodyBones
    {
        Hips, LeftUpperLeg, RightUpperLeg, LeftLowerLeg, RightLowerLeg, LeftFoot, RightFoot, Spine, Chest, Neck, Head,
        LeftShoulder, RightShoulder, LeftUpperArm, RightUpperArm, LeftLowerArm, RightLowerArm, LeftHand, RightHand,
        LeftToes, RightToes, LeftEye, RightEye, Jaw,
        LeftThumbProximal, LeftThumbIntermediate, LeftThumbDistal, LeftIndexProximal, LeftIndexIntermediate, LeftIndexDistal,
        LeftMiddleProximal, LeftMiddleIntermediate, LeftMiddleDistal, LeftRingProximal, LeftRingIntermediate, LeftRingDistal,
        LeftLittleProximal, LeftLittleIntermediate, LeftLittleDistal,
        RightThumbProximal, RightThumbIntermediate, RightThumbDistal, RightIndexProximal, RightIndexIntermediate, RightIndexDistal,
        RightMiddleProximal, RightMiddleIntermediate, RightMiddleDistal, RightRingProximal, RightRingIntermediate, RightRingDistal,
        RightLittleProximal, RightLittleIntermediate, RightLittleDistal,
        UpperChest, LastBone,
    }

    public sealed class RuntimeAnimatorController : Object { }

    public sealed class Animator : Behaviour
    {
        public readonly Dictionary<HumanBodyBones, Transform> TestAvatar = new Dictionary<HumanBodyBones, Transform>();
        public readonly Dictionary<Transform, Quaternion> TestClip = new Dictionary<Transform, Quaternion>();
        public readonly List<KeyValuePair<string, float>> TestLayers = new List<KeyValuePair<string, float>>();

        public RuntimeAnimatorController runtimeAnimatorController { get; set; }
        public bool isHuman => TestAvatar.Count > 0;
        public int layerCount => TestLayers.Count;

        public Transform GetBoneTransform(HumanBodyBones humanBoneId) => TestAvatar.GetValueOrDefault(humanBoneId);
        public float GetLayerWeight(int layerIndex) => TestLayers[layerIndex].Value;
        public string GetLayerName(int layerIndex) => new string(TestLayers[layerIndex].Key.ToCharArray());

        internal void Evaluate()
        {
            foreach (KeyValuePair<Transform, Quaternion> curve in TestClip)
            {
                curve.Key.localRotation = curve.Value;
            }
        }
    }
}
