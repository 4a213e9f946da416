using System.Linq;

namespace Animblend
{
    /// <summary>A character's skeleton and blendshapes, and the channels that its frames carry.</summary>
    internal sealed class Rig
    {
        const int MostJoints = 2048;
        const int MostShapes = 2048;

        public Rig(MessageReader reader)
        {
            reader.ReadTrs(); // The file's own axes, which calibration has no use for.
            JointParts = new int[reader.ReadCount(MostJoints, "joints")];
            Skeleton = ReadJoints(reader, JointParts);

            ShapeNames = new string[reader.ReadCount(MostShapes, "blendshapes")];
            ShapeParts = new int[ShapeNames.Length];
            ShapeRests = new float[ShapeNames.Length];
            for (int i = 0; i < ShapeNames.Length; i++)
            {
                ShapeNames[i] = reader.ReadString();
                ShapeParts[i] = ReadPart(reader);
                ShapeRests[i] = reader.ReadFloat();
            }

            Rotated = ReadJointList(reader);
            Translated = ReadJointList(reader);
            Scaled = ReadJointList(reader);
            JointMoves = new bool[Skeleton.Count];
            foreach (int joint in Rotated.Concat(Translated).Concat(Scaled))
            {
                JointMoves[joint] = true;
            }
        }

        public Skeleton Skeleton { get; }
        public int[] JointParts { get; }
        public bool[] JointMoves { get; }
        public string[] ShapeNames { get; }
        public int[] ShapeParts { get; }
        public float[] ShapeRests { get; }
        public int[] Rotated { get; }
        public int[] Translated { get; }
        public int[] Scaled { get; }

        static Skeleton ReadJoints(MessageReader reader, int[] parts)
        {
            var names = new string[parts.Length];
            var roles = new string[parts.Length];
            var parents = new int[parts.Length];
            var rest = new Trs[parts.Length];
            for (int i = 0; i < parts.Length; i++)
            {
                names[i] = reader.ReadString();
                string role = reader.ReadString();
                roles[i] = role.Length > 0 ? role : null;
                parents[i] = reader.ReadInt32();
                if (parents[i] < -1 || parents[i] >= i)
                {
                    throw new StreamException($"joint {i} has parent {parents[i]}; expected an earlier joint or -1");
                }
                reader.ReadInt32(); // Its node in the avatar's file.
                parts[i] = ReadPart(reader);
                rest[i] = reader.ReadTrs();
            }
            return new Skeleton(names, parents, roles, rest);
        }

        static int ReadPart(MessageReader reader) => System.Math.Min((int)reader.ReadByte(), Part.Other);

        int[] ReadJointList(MessageReader reader)
        {
            var joints = new int[reader.ReadCount(Skeleton.Count, "animated joints")];
            for (int i = 0; i < joints.Length; i++)
            {
                joints[i] = reader.ReadUInt16();
                if (joints[i] >= Skeleton.Count)
                {
                    throw new StreamException(
                        $"joint {joints[i]} is animated, but the rig has {Skeleton.Count} joints");
                }
            }
            return joints;
        }
    }
}
