using System;
using System.Numerics;

namespace Animblend
{
    /// <summary>Bends the engine's rest pose into the daemon's: an A-pose into a T-pose, say.</summary>
    internal static class Calibration
    {
        /// <summary>The first whose ending matches a role counts.</summary>
        static readonly Aim[] Aims =
        {
            new Aim("UpperArm", "LowerArm"),
            new Aim("LowerArm", "Hand"),
            new Aim("Hand", "MiddleProximal", "LittleProximal", "IndexProximal"),
            new Aim("UpperLeg", "LowerLeg", "Foot", "Toes"),
            new Aim("LowerLeg", "Foot", "Foot", "Toes"),
            new Aim("Metacarpal", "Proximal"),
            new Aim("ThumbProximal", "ThumbDistal"),
            new Aim("Proximal", "Intermediate"),
            new Aim("Intermediate", "Distal"),
        };

        /// <summary>
        /// Each bone's model-space rotation while the daemon shows its rest pose. Only limbs and
        /// fingers are swung: the curve of a spine or a collar bone is the avatar's own.
        /// </summary>
        public static Quaternion[] ReferencePose(Binding binding, ModelSpace space)
        {
            Skeleton target = binding.Target;
            var swings = new Quaternion[target.Count];
            var reference = new Quaternion[target.Count];
            for (int bone = 0; bone < target.Count; bone++)
            {
                int parent = target.Parents[bone];
                Quaternion inherited = parent < 0 ? Quaternion.Identity : swings[parent];
                swings[bone] = Swing(binding, space, binding.RoleOfBone(bone), inherited) * inherited;
                reference[bone] = swings[bone] * target.Model[bone].Rotation;
            }
            return reference;
        }

        static Quaternion Swing(Binding binding, ModelSpace space, string role, Quaternion inherited)
        {
            Aim aim = Array.Find(Aims, known => role?.EndsWith(known.Ending, StringComparison.Ordinal) == true);
            if (aim == null)
            {
                return Quaternion.Identity;
            }
            string stem = role.Substring(0, role.Length - aim.Ending.Length);
            if (!binding.TrySpan(role, stem + aim.PointsAt, out RestSpan along))
            {
                return Quaternion.Identity;
            }
            Vector3 have = Vector3.Transform(along.Target, inherited);
            Vector3 want = space.Direction(along.Source);
            if (aim.SideFrom == null || !binding.TrySpan(stem + aim.SideFrom, stem + aim.SideTo, out RestSpan side))
            {
                return Rotations.Arc(have, want);
            }
            return Rotations.Fit(have, Vector3.Transform(side.Target, inherited), want, space.Direction(side.Source));
        }

        /// <summary>Endings of roles: a bone, what it points at, and perhaps two that fix its roll.</summary>
        sealed class Aim
        {
            public readonly string Ending;
            public readonly string PointsAt;
            public readonly string SideFrom;
            public readonly string SideTo;

            public Aim(string ending, string pointsAt, string sideFrom = null, string sideTo = null)
            {
                Ending = ending;
                PointsAt = pointsAt;
                SideFrom = sideFrom;
                SideTo = sideTo;
            }
        }
    }
}
