using UnityEngine;
using Numerics = System.Numerics;

namespace Animblend
{
    /// <summary>A transform that both Unity and the stream may animate.</summary>
    internal sealed class Bone
    {
        Overlay<Numerics.Vector3> position;
        Overlay<Numerics.Quaternion> rotation;
        Overlay<Numerics.Vector3> scale;

        public Bone(Transform transform)
        {
            Transform = transform;
        }

        public Transform Transform { get; }

        /// <summary>The local transform that Unity would show without us.</summary>
        public Trs ReadOwn()
        {
            if (Transform == null)
            {
                return Trs.Identity;
            }
            Trs present = Transform.GetLocal();
            return new Trs(
                position.Uncover(present.Position), rotation.Uncover(present.Rotation), scale.Uncover(present.Scale));
        }

        /// <summary>Call ReadOwn first.</summary>
        public void Write(Trs local)
        {
            if (Transform == null)
            {
                return;
            }
            if (position.Differs(local.Position))
            {
                Transform.localPosition = local.Position.ToUnity();
                position.Cover(local.Position);
            }
            if (rotation.Differs(local.Rotation))
            {
                Transform.localRotation = local.Rotation.ToUnity();
                rotation.Cover(Transform.localRotation.ToCore());
            }
            if (scale.Differs(local.Scale))
            {
                Transform.localScale = local.Scale.ToUnity();
                scale.Cover(local.Scale);
            }
        }
    }
}
