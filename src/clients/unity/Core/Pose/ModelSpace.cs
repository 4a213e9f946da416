using System;
using System.Linq;
using System.Numerics;

namespace Animblend
{
    /// <summary>
    /// How the daemon's model space lies in the engine's, measured from the two rest poses. Any
    /// mirror is a rotation followed by negating all three axes, and rotations are blind to that
    /// negation: so a direction v becomes Sign * (Turn v), and a rotation q becomes Turn q / Turn.
    /// </summary>
    internal sealed class ModelSpace
    {
        /// <summary>A direction within 20 degrees of an axis is taken to mean that axis.</summary>
        const float SnapCosine = 0.94f;

        /// <summary>How clearly toes or eyes must lie ahead to tell front from back.</summary>
        const float AheadCosine = 0.2f;

        /// <param name="leftHanded">What to assume if the skeleton itself does not tell.</param>
        public ModelSpace(Binding binding, bool leftHanded)
        {
            Sign = leftHanded ? -1 : 1;
            Vector3 up = Vector3.UnitY;
            Vector3 left;
            if (binding.TrySpan("hips", "head", out RestSpan spine) &&
                binding.TrySpan("rightUpperLeg", "leftUpperLeg", out RestSpan pelvis))
            {
                up = Snap(spine.Target);
                left = Snap(pelvis.Target);
                Sign = MeasureSign(binding, Vector3.Cross(left, up)) ?? Sign;
            }
            else
            {
                left = Vector3.UnitX * (FacesBackwards(binding, Sign) ? -Sign : Sign);
            }
            Turn = Rotations.Fit(Vector3.UnitY, Vector3.UnitX, Sign * up, Sign * left);
            Facing = Rotations.Fit(Vector3.UnitY, Vector3.UnitZ, up, Direction(Vector3.UnitZ));
            Size = MeasureSize(binding);
        }

        public Quaternion Turn { get; }
        public float Sign { get; }

        /// <summary>Engine units per daemon unit.</summary>
        public float Size { get; }

        /// <summary>Takes +Y and +Z to where the engine's model has its top and its front.</summary>
        public Quaternion Facing { get; }

        public Vector3 Direction(Vector3 source) => Sign * Vector3.Transform(source, Turn);

        static Vector3 Snap(Vector3 span)
        {
            Vector3 direction = span == Vector3.Zero ? Vector3.UnitY : Vector3.Normalize(span);
            foreach (Vector3 axis in new[] { Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ })
            {
                float along = Vector3.Dot(direction, axis);
                if (Math.Abs(along) > SnapCosine)
                {
                    return Math.Sign(along) * axis;
                }
            }
            return direction;
        }

        static float? MeasureSign(Binding binding, Vector3 frontIfUnmirrored)
        {
            if (!binding.TrySpan("leftFoot", "leftToes", out RestSpan ahead) &&
                !binding.TrySpan("head", "leftEye", out ahead))
            {
                return null;
            }
            float source = Vector3.Normalize(ahead.Source).Z;
            float target = Vector3.Dot(Vector3.Normalize(ahead.Target), frontIfUnmirrored);
            bool clear = Math.Abs(source) > AheadCosine && Math.Abs(target) > AheadCosine;
            return clear ? Math.Sign(source * target) : (float?)null;
        }

        static bool FacesBackwards(Binding binding, float sign) =>
            SumOverJoints(binding, span => sign * span.Source.X * span.Target.X + span.Source.Z * span.Target.Z) < 0;

        static float MeasureSize(Binding binding)
        {
            bool hasLeg = binding.TrySpan("leftUpperLeg", "leftFoot", out RestSpan leg);
            float source = hasLeg ? leg.Source.Length() : SumOverJoints(binding, span => span.Source.Length());
            float target = hasLeg ? leg.Target.Length() : SumOverJoints(binding, span => span.Target.Length());
            return source > 0 && target > 0 ? target / source : 1;
        }

        /// <summary>Adds up a measure of the way from the origin to each bound joint.</summary>
        static float SumOverJoints(Binding binding, Func<RestSpan, float> measure) => binding.JointOfBone
            .Select((joint, bone) => joint < 0 ? 0 : measure(
                new RestSpan(binding.Source.Model[joint].Position, binding.Target.Model[bone].Position)))
            .Sum();
    }
}
