using System;
using System.Numerics;

namespace Animblend
{
    /// <summary>A tree of bones at rest, parents first: the daemon's or the engine's.</summary>
    internal sealed class Skeleton
    {
        /// <param name="parents">-1 at the top.</param>
        /// <param name="roles">VRM 1.0 humanoid names, or null.</param>
        public Skeleton(string[] names, int[] parents, string[] roles, Trs[] rest)
        {
            Names = names;
            Parents = parents;
            Roles = roles;
            Rest = rest;
            Model = new Trs[rest.Length];
            ToModel(rest, Model);
        }

        public string[] Names { get; }
        public int[] Parents { get; }
        public string[] Roles { get; }
        public Trs[] Rest { get; }

        /// <summary>The rest pose in model space.</summary>
        public Trs[] Model { get; }

        public int Count => Names.Length;

        public int FindRole(string role) => Array.IndexOf(Roles, role);

        public Trs ParentModel(int bone) => Parents[bone] < 0 ? Trs.Identity : Model[Parents[bone]];

        public Vector3 Span(int from, int to) => Model[to].Position - Model[from].Position;

        /// <summary>Whether `bone` hangs from `top`, however far down.</summary>
        public bool IsBelow(int bone, int top)
        {
            while (bone > top)
            {
                bone = Parents[bone];
                if (bone == top)
                {
                    return true;
                }
            }
            return false;
        }

        public void ToModel(Trs[] local, Trs[] model)
        {
            for (int i = 0; i < local.Length; i++)
            {
                model[i] = Parents[i] < 0 ? local[i] : Trs.Chain(model[Parents[i]], local[i]);
            }
        }
    }
}
