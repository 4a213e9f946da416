using System.Collections.Generic;
using UnityEngine;

namespace Animblend
{
    /// <summary>Tells the daemon where things are when they move: what is looked at, and shared objects.</summary>
    internal sealed class Targets
    {
        readonly Session session;
        readonly Dictionary<Transform, SharedObject> objects = new Dictionary<Transform, SharedObject>();
        Transform watched;
        Vector3? watchedAt;

        public Targets(Session session)
        {
            this.session = session;
        }

        /// <summary>Null ends the tracking, and sends nothing.</summary>
        public void Watch(Transform target)
        {
            watched = target;
            watchedAt = null;
        }

        public void SendLook(Vector3 point) =>
            session.Send(session.CharacterCommand("/look").Add(point.ToCore().Mirrored()));

        public void SendRelease() => session.Send(session.CharacterCommand("/look"));

        /// <summary>Makes the next Report send everything.</summary>
        public void Forget()
        {
            watchedAt = null;
            objects.Clear();
        }

        public void Report(List<Transform> shared)
        {
            ReportWatched();
            foreach (Transform thing in shared)
            {
                if (thing != null)
                {
                    ReportObject(thing);
                }
            }
        }

        void ReportWatched()
        {
            if (watched == null && watchedAt.HasValue)
            {
                Watch(null); // It has been destroyed.
                SendRelease();
            }
            else if (watched != null && watched.position != watchedAt)
            {
                watchedAt = watched.position;
                SendLook(watched.position);
            }
        }

        void ReportObject(Transform thing)
        {
            if (!objects.TryGetValue(thing, out SharedObject known))
            {
                known = objects[thing] = new SharedObject { Name = thing.name };
            }
            Trs now = thing.GetPlacement();
            if (!now.Equals(known.Sent))
            {
                known.Sent = now;
                session.Send(session.Command("/object/").Name(known.Name).Add(now.Position)
                    .Add(now.Rotation.X).Add(now.Rotation.Y).Add(now.Rotation.Z).Add(now.Rotation.W).Add(now.Scale));
            }
        }

        sealed class SharedObject
        {
            public string Name;
            public Trs Sent;
        }
    }
}
