using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Numerics = System.Numerics;

namespace Animblend
{
    /// <summary>The transforms below the character. Their pose when it is made is their rest pose.</summary>
    internal sealed class Body
    {
        static readonly string[] EyeRoles = { "leftEye", "rightEye" };

        readonly List<Bone> bones = new List<Bone>();
        readonly Transform root;
        readonly Skeleton skeleton;
        readonly Trs[] own;
        readonly Trs[] streamed;
        readonly Trs[] mixed;
        Retargeter retargeter;
        PoseMixer mixer;
        Vrm vrm;
        int[] eyes;

        public Body(Transform root)
        {
            this.root = root;
            var parents = new List<int>();
            AddChildren(root, -1, parents);
            skeleton = new Skeleton(bones.Select(bone => bone.Transform.name).ToArray(), parents.ToArray(),
                new string[bones.Count], bones.Select(bone => bone.Transform.GetLocal()).ToArray());
            own = new Trs[bones.Count];
            streamed = new Trs[bones.Count];
            mixed = new Trs[bones.Count];
        }

        /// <summary>Null until Bind.</summary>
        public Binding Binding { get; private set; }

        public ModelSpace Space { get; private set; }

        /// <summary>UniVRM will rewrite the eyes and blendshapes later in the frame.</summary>
        public bool IsVrm => vrm != null;

        /// <summary>Null unless it is a bound humanoid bone.</summary>
        public string RoleOf(Transform thing) => IndexOf(thing) < 0 ? null : Binding?.RoleOfBone(IndexOf(thing));

        public Transform Find(string role)
        {
            int bone = Binding.BoneOfRole(role);
            return bone < 0 ? null : bones[bone].Transform;
        }

        public void Bind(Rig rig, Animator animator, IEnumerable<BoneChoice> choices)
        {
            Release();
            vrm = Vrm.Find(root);
            vrm?.FindControls(animator, root, RestRotation);
            Dictionary<Transform, string> roles = vrm != null ? HumanRoles.Of(vrm.FindBone) : HumanRoles.Of(animator);
            for (int i = 0; i < bones.Count; i++)
            {
                roles.TryGetValue(bones[i].Transform, out skeleton.Roles[i]);
            }
            var chosen = new Dictionary<string, int>();
            foreach (BoneChoice choice in choices.Where(choice => !string.IsNullOrEmpty(choice.joint)))
            {
                chosen[choice.joint] = IndexOf(choice.bone);
            }
            Binding = new Binding(rig, skeleton, chosen);
            Space = new ModelSpace(Binding, leftHanded: true);
            retargeter = new Retargeter(Binding, Space);
            mixer = new PoseMixer(Binding);
            eyes = EyeRoles.Select(Binding.BoneOfRole).Where(bone => bone >= 0).ToArray();
        }

        public void Apply(Frame pose, float[] weights)
        {
            retargeter.Solve(pose.Joints, streamed);
            vrm?.Pull();
            Write(mixer.Driven, weights);
            vrm?.Push();
        }

        /// <summary>Lays the eyes of the last Apply over whatever has been written since.</summary>
        public void ApplyEyes(float[] weights) => Write(eyes, weights);

        /// <summary>Puts back what Unity would show without us.</summary>
        public void Release()
        {
            foreach (Bone bone in bones)
            {
                bone.Write(bone.ReadOwn());
            }
            vrm?.Pull();
        }

        int IndexOf(Transform thing) => bones.FindIndex(bone => bone.Transform == thing);

        Numerics.Quaternion RestRotation(Transform thing) =>
            IndexOf(thing) < 0 ? Numerics.Quaternion.Identity : skeleton.Model[IndexOf(thing)].Rotation;

        void Write(int[] chosen, float[] weights)
        {
            foreach (int bone in chosen)
            {
                own[bone] = bones[bone].ReadOwn();
            }
            mixer.Mix(own, streamed, weights, mixed);
            foreach (int bone in chosen)
            {
                bones[bone].Write(mixed[bone]);
            }
        }

        void AddChildren(Transform parent, int parentIndex, List<int> parents)
        {
            for (int i = 0; i < parent.childCount; i++)
            {
                Transform child = parent.GetChild(i);
                if (child.name != Vrm.ControlRigName)
                {
                    bones.Add(new Bone(child));
                    parents.Add(parentIndex);
                    AddChildren(child, bones.Count - 1, parents);
                }
            }
        }
    }
}
