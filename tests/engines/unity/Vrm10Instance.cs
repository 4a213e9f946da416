using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UniVRM10
{
    /// <summary>
    /// A stand-in for UniVRM's component, with its name, its turn in the frame and its effects: the
    /// control rig overwrites the bones, springs read them, and the eyes and expressions go to rest.
    /// </summary>
    [DefaultExecutionOrder(11000)]
    sealed class Vrm10Instance : MonoBehaviour
    {
        readonly List<Action> copies = new List<Action>();
        readonly List<Action> restorers = new List<Action>();
        Dictionary<HumanBodyBones, Transform> bones;

        public Quaternion HeadForSprings { get; private set; }

        public bool TryGetBoneTransform(HumanBodyBones bone, out Transform t) => bones.TryGetValue(bone, out t);

        public void Load(Animator animator, SkinnedMeshRenderer[] meshes, bool hasControlRig)
        {
            bones = new Dictionary<HumanBodyBones, Transform>(animator.TestAvatar);
            foreach (Transform eye in new[] { bones[HumanBodyBones.LeftEye], bones[HumanBodyBones.RightEye] })
            {
                Quaternion rest = eye.localRotation;
                restorers.Add(() => eye.localRotation = rest);
            }
            restorers.AddRange(meshes.Select(mesh => (Action)(() => mesh.SetBlendShapeWeight(0, 0))));
            if (hasControlRig)
            {
                AddControls(animator, transform, transform.TestAddChild("Runtime Control Rig"));
            }
        }

        void AddControls(Animator animator, Transform bone, Transform above)
        {
            Transform control = above;
            foreach (HumanBodyBones role in bones.Keys.Where(role => bones[role] == bone))
            {
                control = animator.TestAvatar[role] = above.TestAddChild($"Vrm10ControlBone:{role}");
                control.position = bone.position;
                Quaternion world = Quaternion.Inverse(transform.rotation) * bone.rotation;
                Quaternion local = bone.localRotation;
                copies.Add(() => bone.localRotation = local * Quaternion.Inverse(world) * control.localRotation * world);
                if (role == HumanBodyBones.Hips)
                {
                    copies.Add(() => bone.position = control.position);
                }
            }
            for (int i = 0; i < bone.childCount; i++)
            {
                AddControls(animator, bone.GetChild(i), control);
            }
        }

        void LateUpdate()
        {
            copies.ForEach(copy => copy());
            restorers.ForEach(restore => restore());
            HeadForSprings = bones[HumanBodyBones.Head].localRotation;
        }
    }
}
