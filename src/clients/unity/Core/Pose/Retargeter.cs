using System;
using System.Numerics;

namespace Animblend
{
    /// <summary>Turns the daemon's joint transforms into local transforms of the engine's bones.</summary>
    internal sealed class Retargeter
    {
        readonly Binding binding;
        readonly ModelSpace space;
        readonly Link[] links;
        readonly Trs[] sourceModel;
        readonly Quaternion[] targetModel;
        readonly int hips;

        public Retargeter(Binding binding, ModelSpace space)
        {
            this.binding = binding;
            this.space = space;
            hips = binding.BoneOfRole("hips");
            sourceModel = new Trs[binding.Source.Count];
            targetModel = new Quaternion[binding.Target.Count];
            links = new Link[binding.Target.Count];
            Quaternion[] reference = Calibration.ReferencePose(binding, space);
            for (int bone = 0; bone < links.Length; bone++)
            {
                if (binding.JointOfBone[bone] >= 0)
                {
                    links[bone] = MakeLink(bone, reference);
                }
            }
        }

        /// <summary>Fills `bones`. One that follows no joint gets its rest transform.</summary>
        public void Solve(Trs[] joints, Trs[] bones)
        {
            Skeleton target = binding.Target;
            binding.Source.ToModel(joints, sourceModel);
            for (int bone = 0; bone < bones.Length; bone++)
            {
                int parent = target.Parents[bone];
                Quaternion above = parent < 0 ? Quaternion.Identity : targetModel[parent];
                int joint = binding.JointOfBone[bone];
                bones[bone] = joint < 0 ? target.Rest[bone] : Follow(bone, joint, joints[joint], above);
                targetModel[bone] = above * bones[bone].Rotation;
            }
        }

        Trs Follow(int bone, int joint, Trs local, Quaternion above)
        {
            Skeleton source = binding.Source;
            Link link = links[bone];
            Trs result = binding.Target.Rest[bone];
            Quaternion model = space.Turn * sourceModel[joint].Rotation * link.Axes;
            result.Rotation = Quaternion.Normalize(Rotations.Within(above, model));

            Vector3 offset = bone == hips
                ? sourceModel[joint].Position - source.Model[joint].Position
                : source.ParentModel(joint).Scale * (local.Position - source.Rest[joint].Position);
            result.Position += link.OffsetGain * Vector3.Transform(offset, link.OffsetTurn);

            if (local.Scale != source.Rest[joint].Scale)
            {
                result.Scale *= Stretch(local.Scale * Reciprocal(source.Rest[joint].Scale), link.Axes);
            }
            return result;
        }

        Link MakeLink(int bone, Quaternion[] reference)
        {
            int joint = binding.JointOfBone[bone];
            int parent = binding.Target.Parents[bone];
            Quaternion above = parent < 0 ? Quaternion.Identity : reference[parent];
            Quaternion offsetFrame = bone == hips ? Quaternion.Identity : binding.Source.ParentModel(joint).Rotation;
            return new Link
            {
                Axes = Rotations.Within(space.Turn * binding.Source.Model[joint].Rotation, reference[bone]),
                OffsetTurn = Rotations.Within(above, space.Turn * offsetFrame),
                OffsetGain = space.Sign * space.Size * Reciprocal(binding.Target.ParentModel(bone).Scale),
            };
        }

        /// <summary>How much a scale along the joint's axes lengthens each of the bone's.</summary>
        static Vector3 Stretch(Vector3 scale, Quaternion axes) => new Vector3(
            (scale * Vector3.Transform(Vector3.UnitX, axes)).Length(),
            (scale * Vector3.Transform(Vector3.UnitY, axes)).Length(),
            (scale * Vector3.Transform(Vector3.UnitZ, axes)).Length());

        // Avatars hide things by scaling them to nothing.
        static Vector3 Reciprocal(Vector3 scale) =>
            Math.Abs(scale.X * scale.Y * scale.Z) > 0 ? Vector3.One / scale : Vector3.One;

        struct Link
        {
            /// <summary>The bone's axes as seen from its joint.</summary>
            public Quaternion Axes;

            /// <summary>With OffsetGain, takes the joint's travel into the space of the bone's parent.</summary>
            public Quaternion OffsetTurn;

            public Vector3 OffsetGain;
        }
    }
}
