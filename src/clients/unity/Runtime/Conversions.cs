using UnityEngine;
using Numerics = System.Numerics;

namespace Animblend
{
    /// <summary>Between Unity's types and the core's, and between Unity's world and the daemon's.</summary>
    internal static class Conversions
    {
        public static Numerics.Vector3 ToCore(this Vector3 v) => new Numerics.Vector3(v.x, v.y, v.z);
        public static Numerics.Quaternion ToCore(this Quaternion q) => new Numerics.Quaternion(q.x, q.y, q.z, q.w);
        public static Vector3 ToUnity(this Numerics.Vector3 v) => new Vector3(v.X, v.Y, v.Z);
        public static Quaternion ToUnity(this Numerics.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);

        // The two worlds are each other's mirror image in X, so these convert either way.
        public static Numerics.Vector3 Mirrored(this Numerics.Vector3 v) => new Numerics.Vector3(-v.X, v.Y, v.Z);
        public static Numerics.Quaternion Mirrored(this Numerics.Quaternion q) =>
            new Numerics.Quaternion(q.X, -q.Y, -q.Z, q.W);

        public static Trs GetLocal(this Transform bone) =>
            new Trs(bone.localPosition.ToCore(), bone.localRotation.ToCore(), bone.localScale.ToCore());

        /// <summary>The transform in the daemon's world.</summary>
        public static Trs GetPlacement(this Transform thing) =>
            new Trs(thing.position.ToCore().Mirrored(), thing.rotation.ToCore().Mirrored(), thing.lossyScale.ToCore());
    }
}
