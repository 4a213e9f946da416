using System;
using System.Numerics;

namespace Animblend
{
    /// <summary>The latest frames of one rig.</summary>
    internal sealed class FrameHistory
    {
        const int Capacity = 64;

        /// <summary>In m/s and rad/s: a root that gains this much from one step to the next was placed.</summary>
        static readonly Vector2 SuddenGain = new Vector2(2, 10);

        /// <summary>So was one that is faster than this.</summary>
        static readonly Vector2 MostSpeeds = new Vector2(20, 40);

        readonly Frame[] ring = new Frame[Capacity];
        int newest;
        int count;

        public FrameHistory(Rig rig)
        {
            for (int i = 0; i < Capacity; i++)
            {
                ring[i] = new Frame(rig);
            }
            Shown = new Frame(rig);
        }

        /// <summary>The result of the last Sample.</summary>
        public Frame Shown { get; }

        public void Add(Frame frame)
        {
            newest = (newest + 1) % Capacity;
            count = Math.Min(count + 1, Capacity);
            ring[newest].CopyFrom(frame);
        }

        /// <summary>Outside the times that it has, it holds the nearest frame.</summary>
        public void Sample(double time)
        {
            int age = 0;
            while (age + 1 < count && Aged(age).Time > time)
            {
                age++;
            }
            Frame earlier = Aged(age);
            Frame later = Aged(Math.Max(age - 1, 0));
            double span = later.Time - earlier.Time;
            bool blends = span > 0 && !IsCutAfter(age);
            Shown.Interpolate(earlier, later, blends ? (float)Math.Clamp((time - earlier.Time) / span, 0, 1) : 0);
        }

        // A character that another program has placed or reset must not be drawn on the way.
        bool IsCutAfter(int age)
        {
            Vector2 speeds = RootSpeedsAfter(age);
            Vector2 before = age + 1 < count ? RootSpeedsAfter(age + 1) : MostSpeeds;
            Vector2 most = Vector2.Min(before + SuddenGain, MostSpeeds);
            return speeds.X > most.X || speeds.Y > most.Y;
        }

        Vector2 RootSpeedsAfter(int age)
        {
            Trs from = Aged(age).Root;
            Trs to = Aged(age - 1).Root;
            float distance = Vector3.Distance(from.Position, to.Position);
            return new Vector2(distance, Rotations.Angle(from.Rotation, to.Rotation)) /
                (float)(Aged(age - 1).Time - Aged(age).Time);
        }

        Frame Aged(int age) => ring[(newest - age + Capacity) % Capacity];
    }
}
