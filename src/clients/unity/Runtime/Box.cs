using System;
using System.Linq;
using UnityEngine;
using Numerics = System.Numerics;

namespace Animblend
{
    /// <summary>Measures the room that an object takes up.</summary>
    internal sealed class Box
    {
        /// <summary>In metres: anything higher is taken to have a back.</summary>
        const float HighestPlainSeat = 0.6f;

        const float UsualSeatHeight = 0.45f;
        const int Corners = 8;

        readonly Transform thing;
        readonly BoxCollider collider;
        readonly Renderer[] meshes = Array.Empty<Renderer>();

        // While measuring: the box's axes, and its corners along them.
        Numerics.Quaternion axes;
        Numerics.Vector3 least, most;

        /// <summary>A camera or a bone is a point, whatever it carries, unless it is marked.</summary>
        public Box(Transform thing, bool isMarked)
        {
            this.thing = thing;
            if (isMarked || !(thing.TryGetComponent(out Camera _) || IsBone(thing)))
            {
                thing.TryGetComponent(out collider);
                meshes = thing.GetComponentsInChildren<Renderer>(false)
                    .Where(mesh => mesh is MeshRenderer || mesh is SkinnedMeshRenderer).ToArray();
            }
        }

        /// <summary>Its centre, rotation and size in the daemon's world. A point has a size of 0.</summary>
        public Trs Measure() => Measure(thing.GetPlacement().Rotation);

        /// <summary>Upright, however the model was imported, and without the seat's back.</summary>
        public Trs MeasureSeat(float height)
        {
            Trs box = Measure(Rotations.Heading(thing.GetPlacement().Rotation));
            float plain = box.Scale.Y > HighestPlainSeat ? UsualSeatHeight : box.Scale.Y;
            float cut = box.Scale.Y - (height > 0 ? height : plain);
            box.Position.Y -= cut / 2;
            box.Scale.Y -= cut;
            return box;
        }

        static bool IsBone(Transform thing) =>
            thing.root.GetComponentsInChildren<SkinnedMeshRenderer>(true).Any(skin => skin.bones.Contains(thing));

        Trs Measure(Numerics.Quaternion rotation)
        {
            axes = rotation;
            least = new Numerics.Vector3(float.MaxValue);
            most = -least;
            if (collider != null)
            {
                Include(new Bounds(collider.center, collider.size), thing);
            }
            for (int i = 0; collider == null && i < meshes.Length; i++)
            {
                Include(meshes[i]);
            }
            return least.X > most.X
                ? new Trs(thing.GetPlacement().Position, axes, Numerics.Vector3.Zero)
                : new Trs(Numerics.Vector3.Transform((least + most) / 2, axes), axes, most - least);
        }

        // The local bounds of a skin are its root bone's, and those of a static mesh its whole batch's.
        void Include(Renderer mesh)
        {
            if (mesh != null)
            {
                bool isOwn = mesh is MeshRenderer && !mesh.isPartOfStaticBatch;
                Include(isOwn ? mesh.localBounds : mesh.bounds, isOwn ? mesh.transform : null);
            }
        }

        /// <param name="space">Null for the world.</param>
        void Include(Bounds bounds, Transform space)
        {
            for (int i = 0; i < Corners; i++)
            {
                var side = new Vector3(i % 2 - 0.5f, i / 2 % 2 - 0.5f, i / 4 - 0.5f);
                Vector3 corner = bounds.center + Vector3.Scale(bounds.size, side);
                corner = space == null ? corner : space.TransformPoint(corner);
                var along = Numerics.Vector3.Transform(corner.ToCore().Mirrored(), Numerics.Quaternion.Conjugate(axes));
                least = Numerics.Vector3.Min(least, along);
                most = Numerics.Vector3.Max(most, along);
            }
        }
    }
}
