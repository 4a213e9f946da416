using System.Collections.Generic;
using UnityEngine;

namespace Animblend
{
    /// <summary>Unity's humanoid bones under their VRM 1.0 names.</summary>
    internal static class HumanRoles
    {
        /// <summary>Empty unless the Animator has a humanoid avatar.</summary>
        public static Dictionary<Transform, string> Of(Animator animator) =>
            Of(bone => animator != null && animator.isHuman ? animator.GetBoneTransform(bone) : null);

        public static Dictionary<Transform, string> Of(System.Func<HumanBodyBones, Transform> find)
        {
            var roles = new Dictionary<Transform, string>();
            for (HumanBodyBones bone = 0; bone < HumanBodyBones.LastBone; bone++)
            {
                Transform transform = find(bone);
                if (transform != null)
                {
                    roles[transform] = Name(bone);
                }
            }
            return roles;
        }

        static string Name(HumanBodyBones bone)
        {
            string name = bone.ToString()
                .Replace("ThumbProximal", "ThumbMetacarpal", System.StringComparison.Ordinal)
                .Replace("ThumbIntermediate", "ThumbProximal", System.StringComparison.Ordinal);
            return char.ToLowerInvariant(name[0]) + name.Substring(1);
        }
    }
}
