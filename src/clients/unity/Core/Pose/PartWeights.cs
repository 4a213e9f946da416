using System;

namespace Animblend
{
    /// <summary>How much of each part the stream has, against the engine's own animation.</summary>
    internal sealed class PartWeights
    {
        readonly Fade[] byHand = new Fade[Part.Count];
        readonly Fade[] yielded = new Fade[Part.Count];
        Fade followingGreta;
        bool hasBegun;

        public PartWeights()
        {
            Set(BodyParts.All, 1, 0);
        }

        public float[] Values { get; } = new float[Part.Count];

        /// <summary>Before the first Share nothing has been shown, so nothing fades.</summary>
        public void Set(BodyParts parts, float weight, float seconds)
        {
            for (int part = 0; part < Part.Count; part++)
            {
                if (parts.Has(part))
                {
                    byHand[part].MoveTo(weight > 0 ? Math.Min(weight, 1) : 0, hasBegun ? seconds : 0);
                }
            }
        }

        /// <summary>The greatest weight among the parts.</summary>
        public float Get(BodyParts parts)
        {
            float most = 0;
            for (int part = 0; part < Part.Count; part++)
            {
                most = parts.Has(part) ? Math.Max(most, Values[part]) : most;
            }
            return most;
        }

        /// <summary>Says which parts the engine keeps, and whether the rest follow GRETA's weights.</summary>
        public void Share(BodyParts enginesParts, bool followGreta, float seconds)
        {
            seconds = hasBegun ? seconds : 0;
            hasBegun = true;
            followingGreta.MoveTo(followGreta ? 1 : 0, seconds);
            for (int part = 0; part < Part.Count; part++)
            {
                yielded[part].MoveTo(enginesParts.Has(part) ? 1 : 0, seconds);
            }
        }

        public void Advance(float seconds, float[] gretaWeights)
        {
            followingGreta.Advance(seconds);
            for (int part = 0; part < Part.Count; part++)
            {
                byHand[part].Advance(seconds);
                yielded[part].Advance(seconds);
                float idle = followingGreta.Value * (1 - gretaWeights[part]);
                Values[part] = byHand[part].Value * (1 - yielded[part].Value) * (1 - idle);
            }
        }
    }
}
