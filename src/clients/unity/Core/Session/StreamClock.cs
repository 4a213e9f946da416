using System;

namespace Animblend
{
    /// <summary>Estimates the daemon's clock from the ticks that arrive least late.</summary>
    internal sealed class StreamClock
    {
        /// <summary>Seconds a second by which the estimate sinks, in case the daemon's clock is the slower.</summary>
        const double Drift = 0.001;

        /// <summary>A tick this late means that one of the clocks has stood still.</summary>
        const double JumpSeconds = 1;

        double offset = double.NegativeInfinity;
        double lastArrival;

        public double TimeAt(double now) => now + offset;

        public void Observe(double tickTime, double now)
        {
            double seen = tickTime - now;
            offset = seen < offset - JumpSeconds ? seen : Math.Max(seen, offset - Drift * (now - lastArrival));
            lastArrival = now;
        }

        public void Forget() => offset = double.NegativeInfinity;
    }
}
