using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Animblend
{
    /// <summary>
    /// Keeps the daemon told of the camera, marked and listed objects, and whatever a command has
    /// named. The characters of one daemon agree on the names.
    /// </summary>
    internal sealed class Room
    {
        static readonly List<Room> Open = new List<Room>();

        readonly AnimblendCharacter owner;
        readonly Session session;
        readonly Dictionary<Transform, SharedObject> byTransform = new Dictionary<Transform, SharedObject>();
        readonly List<SharedObject> objects = new List<SharedObject>();
        SharedObject camera;
        Transform watched;
        int watchedInRound;

        public Room(AnimblendCharacter owner, Session session)
        {
            this.owner = owner;
            this.session = session;
        }

        IEnumerable<Room> Neighbours => Open.Where(room => room != this && room.owner != null &&
            room.session.Host == session.Host && room.session.Port == session.Port);

        /// <summary>On a new connection, tells the daemon everything.</summary>
        public void Enter()
        {
            camera?.Forget();
            objects.ForEach(shared => shared.Forget());
            Report();
            if (watched != null && watchedInRound != session.Round)
            {
                Watch(watched);
            }
        }

        /// <summary>Removes what no other character shares, or an old level would leave invisible walls.</summary>
        public void Leave()
        {
            Open.RemoveAll(room => room == this || room.owner == null);
            foreach (SharedObject shared in objects.Append(camera))
            {
                if (session.HasArrived && shared != null && !Neighbours.Any(room => room.Has(shared.Name)))
                {
                    shared.Remove(session);
                }
            }
            objects.Clear();
            byTransform.Clear();
            camera = null;
        }

        /// <summary>Sends what has changed.</summary>
        public void Report()
        {
            Gather();
            if (session.HasArrived)
            {
                camera?.Report(session);
                foreach (SharedObject shared in objects)
                {
                    shared.Report(session);
                }
            }
        }

        /// <summary>Makes sure that the daemon knows the transform, and gives its name there.</summary>
        public string Introduce(Transform thing, bool isSeat)
        {
            Gather();
            AnimblendCharacter character = thing.GetComponentInParent<AnimblendCharacter>();
            string name = character != null && character.isActiveAndEnabled ? character.NameAsTarget(thing) : null;
            if (name == null && thing != camera?.Thing)
            {
                SharedObject shared = Share(thing);
                shared.IsUsedAsSeat |= isSeat;
                name = shared.Name;
            }
            Report();
            return name ?? camera.Name;
        }

        /// <summary>One command, so that another program can take the gaze over. Null releases it.</summary>
        public void Watch(Transform target)
        {
            string name = target == null ? null : Introduce(target, false);
            OscMessage look = session.CharacterCommand("/look");
            session.Send(name == null ? look : look.Add(name));
            watched = target;
            watchedInRound = session.Round;
        }

        /// <summary>The gaze has been given something else, so a new connection does not restore it.</summary>
        public void ForgetGaze() => watched = null;

        bool Has(string name) => camera?.Name == name || objects.Exists(shared => shared.Name == name);

        void Gather()
        {
            if (!Open.Contains(this))
            {
                Open.Add(this);
            }
            FindCamera();
            for (int i = objects.Count - 1; i >= 0; i--)
            {
                if (objects[i].IsGone)
                {
                    Withdraw(objects[i]);
                    byTransform.Remove(objects[i].Thing);
                    objects.RemoveAt(i);
                }
            }
            foreach (AnimblendObject marker in AnimblendObject.Enabled)
            {
                if (!Share(marker.transform).IsMarkedBy(marker))
                {
                    Remark(marker);
                }
            }
            foreach (Transform thing in owner.sharedObjects)
            {
                if (thing != null)
                {
                    Share(thing);
                }
            }
        }

        // Another main camera takes the name over, and with it the gaze.
        void FindCamera()
        {
            Camera main = string.IsNullOrEmpty(owner.cameraName) ? null : Camera.main;
            if (camera != null && (main == null || camera.Name != owner.cameraName))
            {
                Withdraw(camera);
                camera = null;
            }
            if (main != null && main.transform != camera?.Thing)
            {
                camera = new SharedObject(owner.cameraName, main.transform, null);
            }
        }

        void Withdraw(SharedObject shared)
        {
            if (session.HasArrived)
            {
                shared.Remove(session);
            }
        }

        SharedObject Share(Transform thing)
        {
            if (!byTransform.TryGetValue(thing, out SharedObject shared))
            {
                bool isMarked = thing.TryGetComponent(out AnimblendObject marker) && marker.isActiveAndEnabled;
                string wanted = isMarked && !string.IsNullOrEmpty(marker.objectName) ? marker.objectName : thing.name;
                shared = new SharedObject(FindName(thing, wanted), thing, isMarked ? marker : null);
                byTransform.Add(thing, shared);
                objects.Add(shared);
            }
            return shared;
        }

        /// <summary>One that was shared before it was marked keeps its name.</summary>
        void Remark(AnimblendObject marker)
        {
            SharedObject plain = byTransform[marker.transform];
            objects[objects.IndexOf(plain)] = byTransform[plain.Thing] =
                new SharedObject(plain.Name, plain.Thing, marker) { IsUsedAsSeat = plain.IsUsedAsSeat };
        }

        string FindName(Transform thing, string wanted)
        {
            Room[] rooms = Neighbours.Append(this).ToArray();
            Room sharer = Array.Find(rooms, room => room.byTransform.ContainsKey(thing));
            if (sharer != null)
            {
                return sharer.byTransform[thing].Name;
            }
            string name = wanted;
            for (int number = 2; rooms.Any(room => room.Reserves(name)); number++)
            {
                name = $"{wanted}-{number}";
            }
            return name;
        }

        // An object would hide a character of its name.
        bool Reserves(string name) => Has(name) || name == owner.cameraName || name == owner.character;
    }
}
