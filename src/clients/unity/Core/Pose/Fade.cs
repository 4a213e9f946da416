namespace Animblend
{
    /// <summary>A number that eases to each new target.</summary>
    internal struct Fade
    {
        float start;
        float target;
        float duration;
        float remaining;

        public float Value
        {
            get
            {
                float left = remaining > 0 ? remaining / duration : 0;
                return target + (start - target) * left * left * (3 - 2 * left);
            }
        }

        /// <summary>Naming the present target again does not restart the fade, but 0 seconds ends it.</summary>
        public void MoveTo(float value, float seconds)
        {
            if (value != target || seconds <= 0)
            {
                start = Value;
                target = value;
                duration = remaining = seconds;
            }
        }

        public void Advance(float seconds) => remaining -= remaining > 0 ? seconds : 0;
    }
}
