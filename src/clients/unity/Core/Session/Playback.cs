using System;
using System.Collections.Generic;

namespace Animblend
{
    /// <summary>One character's frames, speech and events, played a little behind the daemon's clock.</summary>
    internal sealed class Playback
    {
        /// <summary>Interpolation needs a frame on either side, and one may be late.</summary>
        const int LeastTicksBehind = 2;

        readonly StreamClock clock = new StreamClock();
        readonly Queue<CharacterEvent> events = new Queue<CharacterEvent>();
        FrameHistory history;
        bool hasNewTick;

        /// <summary>Null until the first frame. It stays as it was when the stream ends.</summary>
        public Frame Pose => history?.Shown;

        public SpeechQueue Speeches { get; } = new SpeechQueue();

        /// <summary>The time being shown, on the daemon's clock.</summary>
        public double Time { get; private set; } = double.NegativeInfinity;

        public long EventCount { get; private set; }
        public double LatestTick { get; private set; }
        public double TickSeconds { get; set; }

        /// <summary>Whether Pose comes from the present stream.</summary>
        public bool IsLive { get; private set; }

        public void AddFrame(Frame frame)
        {
            if (Pose?.Rig != frame.Rig)
            {
                history = new FrameHistory(frame.Rig);
            }
            history.Add(frame);
            IsLive = true;
        }

        public void AddTick(double time)
        {
            LatestTick = time;
            hasNewTick = true;
        }

        public void AddEvent(CharacterEvent happened)
        {
            happened.Number = EventCount++;
            events.Enqueue(happened);
        }

        public void Advance(double now, double delay)
        {
            if (hasNewTick)
            {
                clock.Observe(LatestTick, now);
                hasNewTick = false;
            }
            Time = clock.TimeAt(now) - Math.Max(delay, LeastTicksBehind * TickSeconds);
            Speeches.DropEnded(Time);
            if (IsLive)
            {
                history.Sample(Time);
            }
        }

        /// <summary>The next event whose frame has been reached, or null.</summary>
        public CharacterEvent TakeEvent() => events.Count > 0 && events.Peek().Time <= Time ? events.Dequeue() : null;

        public void Stop()
        {
            IsLive = false;
            hasNewTick = false;
            clock.Forget();
            events.Clear();
            Speeches.Clear();
        }
    }
}
