using System;

namespace Animblend
{
    /// <summary>The latest frames of one rig.</summary>
    internal sealed class FrameHistory
    {
        const int Capacity = 64;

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
            Shown.Interpolate(earlier, later, span > 0 ? (float)Math.Clamp((time - earlier.Time) / span, 0, 1) : 0);
        }

        Frame Aged(int age) => ring[(newest - age + Capacity) % Capacity];
    }
}
