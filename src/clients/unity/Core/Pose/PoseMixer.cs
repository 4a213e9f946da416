using System.Linq;
using System.Numerics;

namespace Animblend
{
    /// <summary>Lays the streamed pose over the engine's own, with a weight for each body part.</summary>
    internal sealed class PoseMixer
    {
        readonly Skeleton skeleton;
        readonly int[] parts;
        readonly int[] anchors;

        public PoseMixer(Binding binding)
        {
            skeleton = binding.Target;
            parts = AssignParts(binding);
            anchors = Enumerable.Range(0, skeleton.Count).Select(bone => FindAnchor(binding, bone)).ToArray();
            Driven = Enumerable.Range(0, skeleton.Count).Where(bone => parts[bone] != Part.None).ToArray();
        }

        /// <summary>The only bones that Mix reads and writes, parents first.</summary>
        public int[] Driven { get; }

        public void Mix(Trs[] own, Trs[] streamed, float[] weights, Trs[] result)
        {
            foreach (int bone in Driven)
            {
                float weight = weights[parts[bone]];
                result[bone] = weight > 0 ? Trs.Lerp(own[bone], streamed[bone], weight) : own[bone];
                if (anchors[bone] != skeleton.Parents[bone])
                {
                    Quaternion from = FromAnchor(own, bone, bone);
                    Quaternion mixed = Quaternion.Lerp(from, FromAnchor(streamed, bone, bone), weight);
                    result[bone].Rotation = Rotations.Within(FromAnchor(result, bone, skeleton.Parents[bone]), mixed);
                }
            }
        }

        /// <summary>The rotation of `end` as seen from the anchor of `bone`.</summary>
        Quaternion FromAnchor(Trs[] pose, int bone, int end)
        {
            Quaternion rotation = Quaternion.Identity;
            for (int link = end; link != anchors[bone]; link = skeleton.Parents[link])
            {
                rotation = pose[link].Rotation * rotation;
            }
            return rotation;
        }

        // An unbound bone between two bound ones goes with the upper: if the engine went on bending
        // it, everything below would point the wrong way.
        static int[] AssignParts(Binding binding)
        {
            int[] parents = binding.Target.Parents;
            bool[] carries = binding.JointOfBone.Select(joint => joint >= 0).ToArray();
            for (int bone = parents.Length - 1; bone >= 0; bone--)
            {
                if (carries[bone] && parents[bone] >= 0)
                {
                    carries[parents[bone]] = true;
                }
            }
            var parts = new int[parents.Length];
            for (int bone = 0; bone < parents.Length; bone++)
            {
                int joint = binding.JointOfBone[bone];
                int inherited = carries[bone] && parents[bone] >= 0 ? parts[parents[bone]] : Part.None;
                parts[bone] = joint >= 0 ? binding.Rig.JointParts[joint] : inherited;
            }
            return parts;
        }

        // The bone that this one is mixed relative to. Some rigs hang thighs from the spine and
        // collar bones from the neck; a bow must not swing their legs, nor a nod their arms.
        int FindAnchor(Binding binding, int bone)
        {
            string role = binding.RoleOfBone(bone);
            int parent = skeleton.Parents[bone];
            bool isThigh = role == "leftUpperLeg" || role == "rightUpperLeg";
            if (!isThigh && role != "leftShoulder" && role != "rightShoulder")
            {
                return parent;
            }
            int anchor = parent;
            while (anchor >= 0 && parts[anchor] != (isThigh ? Part.Hips : Part.Trunk))
            {
                anchor = skeleton.Parents[anchor];
            }
            return anchor >= 0 ? anchor : parent;
        }
    }
}
