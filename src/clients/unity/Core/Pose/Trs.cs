using System;
using System.Numerics;

namespace Animblend
{
    /// <summary>Translation, rotation and scale.</summary>
    internal struct Trs : IEquatable<Trs>
    {
        public static readonly Trs Identity = new Trs(Vector3.Zero, Quaternion.Identity, Vector3.One);

        public Vector3 Position;
        public Quaternion Rotation;
        public Vector3 Scale;

        public Trs(Vector3 position, Quaternion rotation, Vector3 scale)
        {
            Position = position;
            Rotation = rotation;
            Scale = scale;
        }

        public static Trs Chain(Trs parent, Trs child) => new Trs(
            parent.Position + Vector3.Transform(parent.Scale * child.Position, parent.Rotation),
            parent.Rotation * child.Rotation,
            parent.Scale * child.Scale);

        public static Trs Lerp(Trs from, Trs to, float share) => new Trs(
            Vector3.Lerp(from.Position, to.Position, share),
            Quaternion.Lerp(from.Rotation, to.Rotation, share),
            Vector3.Lerp(from.Scale, to.Scale, share));

        public bool Equals(Trs other) =>
            Position == other.Position && Rotation == other.Rotation && Scale == other.Scale;

        public override bool Equals(object obj) => obj is Trs other && Equals(other);

        public override int GetHashCode() => Position.GetHashCode();
    }
}
