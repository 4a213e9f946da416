using System;

namespace Animblend
{
    /// <summary>Sets of body parts, named as in the daemon's masks.</summary>
    [Flags]
    public enum BodyParts
    {
        None = 0,
        Hips = 1 << 0,
        Trunk = 1 << 1,
        Head = 1 << 2,
        LeftArm = 1 << 3,
        RightArm = 1 << 4,
        LeftHand = 1 << 5,
        RightHand = 1 << 6,
        LeftLeg = 1 << 7,
        RightLeg = 1 << 8,
        Eyes = 1 << 9,
        Brows = 1 << 10,
        Mouth = 1 << 11,

        /// <summary>Cheeks, nose, and blendshapes of unknown meaning.</summary>
        RestOfFace = 1 << 12,

        /// <summary>Joints in no part: props, and all of a rig that is not humanoid.</summary>
        Other = 1 << 13,

        Arms = LeftArm | RightArm,
        Hands = LeftHand | RightHand,
        Legs = Hips | LeftLeg | RightLeg,
        Face = Eyes | Brows | Mouth | RestOfFace,
        All = Head | Trunk | Arms | Hands | Legs | Face | Other,
    }

    /// <summary>The finest parts by index, which is their bit in <see cref="BodyParts"/>.</summary>
    internal static class Part
    {
        public const int None = -1;
        public const int Hips = 0;
        public const int Trunk = 1;
        public const int Other = 13;
        public const int Count = 14;

        static readonly BodyParts[] Named =
        {
            BodyParts.Hips, BodyParts.Trunk, BodyParts.Head, BodyParts.LeftArm, BodyParts.RightArm,
            BodyParts.LeftHand, BodyParts.RightHand, BodyParts.LeftLeg, BodyParts.RightLeg,
            BodyParts.Eyes, BodyParts.Brows, BodyParts.Mouth, BodyParts.Arms, BodyParts.Hands,
            BodyParts.Legs, BodyParts.Face,
        };

        public static bool Has(this BodyParts parts, int part) => ((int)parts & (1 << part)) != 0;

        /// <summary>The parts whose names occur in the text, as in "LegsTrunk".</summary>
        public static BodyParts NamedIn(string text)
        {
            BodyParts parts = BodyParts.None;
            foreach (BodyParts named in Named)
            {
                if (text.Contains(named.ToString(), StringComparison.Ordinal))
                {
                    parts |= named;
                }
            }
            return parts;
        }
    }
}
