using System;
using System.Numerics;

namespace Animblend
{
    internal static class Rotations
    {
        const float Tiny = 1e-6f;

        /// <summary>The shortest rotation between two directions; none if either has no length.</summary>
        public static Quaternion Arc(Vector3 from, Vector3 to)
        {
            if (from.Length() < Tiny || to.Length() < Tiny)
            {
                return Quaternion.Identity;
            }
            Vector3 start = Vector3.Normalize(from);
            Vector3 halfway = start + Vector3.Normalize(to);
            if (halfway.LengthSquared() < Tiny)
            {
                halfway = Vector3.Cross(start, Math.Abs(start.X) < 0.5f ? Vector3.UnitX : Vector3.UnitY);
            }
            return Quaternion.Normalize(new Quaternion(Vector3.Cross(start, halfway), Vector3.Dot(start, halfway)));
        }

        /// <summary>Takes `from` exactly onto `to`, then rolls `fromSide` towards `toSide`.</summary>
        public static Quaternion Fit(Vector3 from, Vector3 fromSide, Vector3 to, Vector3 toSide)
        {
            if (to.Length() < Tiny)
            {
                return Quaternion.Identity;
            }
            Quaternion swing = Arc(from, to);
            Vector3 axis = Vector3.Normalize(to);
            Vector3 have = Vector3.Cross(axis, Vector3.Transform(fromSide, swing));
            Vector3 want = Vector3.Cross(axis, toSide);
            float roll = MathF.Atan2(Vector3.Dot(Vector3.Cross(have, want), axis), Vector3.Dot(have, want));
            return Quaternion.CreateFromAxisAngle(axis, roll) * swing;
        }

        /// <summary>The part of a rotation that is about the vertical.</summary>
        public static Quaternion Heading(Quaternion rotation) =>
            Quaternion.CreateFromAxisAngle(Vector3.UnitY, 2 * MathF.Atan2(rotation.Y, rotation.W));

        /// <summary>In radians.</summary>
        public static float Angle(Quaternion from, Quaternion to) =>
            2 * MathF.Acos(Math.Min(Math.Abs(Quaternion.Dot(from, to)), 1));

        /// <summary>`rotation` as seen from `frame`.</summary>
        public static Quaternion Within(Quaternion frame, Quaternion rotation) =>
            Quaternion.Conjugate(frame) * rotation;
    }
}
