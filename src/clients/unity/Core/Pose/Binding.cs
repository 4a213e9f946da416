using System;
using System.Collections.Generic;
using System.Linq;

namespace Animblend
{
    /// <summary>Which of the engine's bones follows which of the daemon's joints.</summary>
    internal sealed class Binding
    {
        readonly int[] boneOfJoint;

        /// <param name="chosen">Bones that the user picked, by joint name or role.</param>
        public Binding(Rig rig, Skeleton target, IReadOnlyDictionary<string, int> chosen)
        {
            Rig = rig;
            Target = target;
            boneOfJoint = Enumerable.Repeat(-1, Source.Count).ToArray();
            JointOfBone = Enumerable.Repeat(-1, target.Count).ToArray();

            int[] joints = Enumerable.Range(0, Source.Count).Where(IsWanted).ToArray();
            int[] humanoid = joints.Where(joint => Source.Roles[joint] != null).ToArray();
            var names = new NameIndex(target.Names);
            Func<int, int> byName = joint => names.Find(Source.Names[joint]);

            Bind(joints, joint => chosen.GetValueOrDefault(
                Source.Names[joint], chosen.GetValueOrDefault(Source.Roles[joint] ?? "", -1)));
            // On the daemon's own skeleton names are exact, whereas two programs may give the roles
            // to different vertebrae. On another skeleton only roles can be trusted.
            if (humanoid.Any(joint => byName(joint) < 0))
            {
                Bind(humanoid, joint => target.FindRole(Source.Roles[joint]));
                Bind(humanoid, joint => names.Find(Source.Roles[joint]));
            }
            Bind(joints, byName);
            UnboundJoints = joints.Where(joint => boneOfJoint[joint] < 0)
                .Select(joint => Source.Names[joint]).ToArray();
        }

        public Rig Rig { get; }
        public Skeleton Source => Rig.Skeleton;
        public Skeleton Target { get; }

        /// <summary>-1 for a bone that follows nothing.</summary>
        public int[] JointOfBone { get; }

        /// <summary>Joints that the daemon may move and the engine lacks.</summary>
        public string[] UnboundJoints { get; }

        public string RoleOfBone(int bone) => JointOfBone[bone] < 0 ? null : Source.Roles[JointOfBone[bone]];

        public int BoneOfRole(string role)
        {
            int joint = Source.FindRole(role);
            return joint < 0 ? -1 : boneOfJoint[joint];
        }

        /// <summary>The way from one role to another in both rest poses; false if either is unbound.</summary>
        public bool TrySpan(string fromRole, string toRole, out RestSpan span)
        {
            int from = BoneOfRole(fromRole);
            int to = BoneOfRole(toRole);
            bool bound = from >= 0 && to >= 0;
            span = bound
                ? new RestSpan(Source.Span(JointOfBone[from], JointOfBone[to]), Target.Span(from, to))
                : default(RestSpan);
            return bound;
        }

        // Importers add, drop and turn the nodes above the hips, so their motion goes into the hips.
        bool IsWanted(int joint) =>
            Source.Roles[joint] != null || (Rig.JointMoves[joint] && !Source.IsBelow(Source.FindRole("hips"), joint));

        void Bind(int[] joints, Func<int, int> findBone)
        {
            foreach (int joint in joints.Where(joint => boneOfJoint[joint] < 0))
            {
                int bone = findBone(joint);
                if (bone >= 0 && JointOfBone[bone] < 0)
                {
                    boneOfJoint[joint] = bone;
                    JointOfBone[bone] = joint;
                }
            }
        }
    }
}
