using System;
using System.Numerics;

namespace Animblend
{
    /// <summary>A character's pose at one time, in the daemon's space. It starts as the rest pose.</summary>
    internal sealed class Frame
    {
        const int GretaPlaces = 16;
        const int BlockSize = 8;
        const float UnitStep = 1f / 32767;
        const float ShapeStep = 1f / 8192;

        readonly float[] block = new float[4 * BlockSize];

        public Frame(Rig rig)
        {
            Rig = rig;
            Joints = (Trs[])rig.Skeleton.Rest.Clone();
            Shapes = (float[])rig.ShapeRests.Clone();
        }

        public Rig Rig { get; }
        public double Time { get; private set; }
        public Trs Root { get; private set; } = Trs.Identity;
        public Trs[] Joints { get; }
        public float[] Shapes { get; }

        /// <summary>GRETA's share of each part.</summary>
        public float[] GretaWeights { get; } = new float[Part.Count];

        public void Read(MessageReader reader, bool quantised)
        {
            Root = new Trs(reader.ReadVector(), reader.ReadRotation(), Vector3.One);
            reader.ReadInt64(); // The tick's number.
            Time = reader.ReadTime();
            for (int part = 0; part < GretaPlaces; part++)
            {
                float weight = Math.Min(reader.ReadUInt16() * UnitStep, 1);
                if (part < Part.Other)
                {
                    GretaWeights[part] = weight;
                }
            }
            ReadRotations(reader, quantised);
            for (int i = 0; i < Shapes.Length; i++)
            {
                Shapes[i] = quantised ? reader.ReadInt16() * ShapeStep : reader.ReadFloat();
            }
            foreach (int joint in Rig.Translated)
            {
                Joints[joint].Position = reader.ReadVector();
            }
            foreach (int joint in Rig.Scaled)
            {
                Joints[joint].Scale = reader.ReadVector();
            }
        }

        public void CopyFrom(Frame other)
        {
            Time = other.Time;
            Root = other.Root;
            other.Joints.CopyTo(Joints, 0);
            other.Shapes.CopyTo(Shapes, 0);
            other.GretaWeights.CopyTo(GretaWeights, 0);
        }

        /// <summary>Takes a pose between two others, and the time of the earlier.</summary>
        public void Interpolate(Frame earlier, Frame later, float share)
        {
            Time = earlier.Time;
            Root = Trs.Lerp(earlier.Root, later.Root, share);
            for (int i = 0; i < Joints.Length; i++)
            {
                if (Rig.JointMoves[i])
                {
                    Joints[i] = Trs.Lerp(earlier.Joints[i], later.Joints[i], share);
                }
            }
            Lerp(earlier.Shapes, later.Shapes, share, Shapes);
            Lerp(earlier.GretaWeights, later.GretaWeights, share, GretaWeights);
        }

        static void Lerp(float[] from, float[] to, float share, float[] result)
        {
            for (int i = 0; i < result.Length; i++)
            {
                result[i] = from[i] + (to[i] - from[i]) * share;
            }
        }

        void ReadRotations(MessageReader reader, bool quantised)
        {
            for (int first = 0; first < Rig.Rotated.Length; first += BlockSize)
            {
                for (int i = 0; i < block.Length; i++)
                {
                    block[i] = quantised ? reader.ReadInt16() * UnitStep : reader.ReadFloat();
                }
                for (int lane = 0; lane < Math.Min(BlockSize, Rig.Rotated.Length - first); lane++)
                {
                    var axis = new Vector3(block[lane], block[BlockSize + lane], block[2 * BlockSize + lane]);
                    var rotation = new Quaternion(axis, block[3 * BlockSize + lane]);
                    Joints[Rig.Rotated[first + lane]].Rotation = MessageReader.Unit(rotation);
                }
            }
        }
    }
}
