using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Animblend
{
    /// <summary>The transforms below the character. Their pose when it is made is their rest pose.</summary>
    internal sealed class Body
    {
        readonly List<Bone> bones = new List<Bone>();
        readonly Skeleton skeleton;
        readonly Trs[] own;
        readonly Trs[] streamed;
        readonly Trs[] mixed;
        Retargeter retargeter;
        PoseMixer mixer;

        public Body(Transform root)
        {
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

        public Transform Find(string role)
        {
            int bone = Binding.BoneOfRole(role);
            return bone < 0 ? null : bones[bone].Transform;
        }

        public void Bind(Rig rig, Animator animator, IEnumerable<BoneChoice> choices)
        {
            Release();
            Dictionary<Transform, string> roles = HumanRoles.Of(animator);
            for (int i = 0; i < bones.Count; i++)
            {
                roles.TryGetValue(bones[i].Transform, out skeleton.Roles[i]);
            }
            var chosen = new Dictionary<string, int>();
            foreach (BoneChoice choice in choices.Where(choice => !string.IsNullOrEmpty(choice.joint)))
            {
                chosen[choice.joint] = bones.FindIndex(bone => bone.Transform == choice.bone);
            }
            Binding = new Binding(rig, skeleton, chosen);
            Space = new ModelSpace(Binding, leftHanded: true);
            retargeter = new Retargeter(Binding, Space);
            mixer = new PoseMixer(Binding);
        }

        public void Apply(Frame pose, float[] weights)
        {
            retargeter.Solve(pose.Joints, streamed);
            foreach (int bone in mixer.Driven)
            {
                own[bone] = bones[bone].ReadOwn();
            }
            mixer.Mix(own, streamed, weights, mixed);
            foreach (int bone in mixer.Driven)
            {
                bones[bone].Write(mixed[bone]);
            }
        }

        /// <summary>Puts back what Unity would show without us.</summary>
        public void Release()
        {
            foreach (Bone bone in bones)
            {
                bone.Write(bone.ReadOwn());
            }
        }

        void AddChildren(Transform parent, int parentIndex, List<int> parents)
        {
            for (int i = 0; i < parent.childCount; i++)
            {
                Transform child = parent.GetChild(i);
                bones.Add(new Bone(child));
                parents.Add(parentIndex);
                AddChildren(child, bones.Count - 1, parents);
            }
        }
    }
}
