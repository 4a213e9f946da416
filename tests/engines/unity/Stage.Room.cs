using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.Events;

namespace Animblend.Tests
{
    // What surrounds the character: props, other components, and what is wired in the Inspector.
    static partial class Stage
    {
        static readonly List<string> Heard = new List<string>();

        /// <summary>Stays inactive until Wake, as the objects of a scene that is being loaded do.</summary>
        public static void AddThing(string name, string parent, Vector3 position, Quaternion rotation, Vector3 scale)
        {
            Transform thing = Named[name] = new GameObject(name).transform;
            thing.gameObject.SetActive(false);
            thing.SetParent(parent == null ? null : Named[parent], false);
            thing.localPosition = position;
            thing.localRotation = rotation;
            thing.localScale = scale;
        }

        public static void Wake(string key, bool active) => Named[key].gameObject.SetActive(active);

        public static void AddComponent(string key, string typeName, Dictionary<string, object> fields)
        {
            Type type = AppDomain.CurrentDomain.GetAssemblies().SelectMany(assembly => assembly.GetTypes()).First(known => known.Name == typeName);
            Component component = Named[key].gameObject.AddComponent(type);
            SetFields(component, fields);
        }

        /// <summary>Makes that object's character the one under test.</summary>
        public static void Adopt(string key)
        {
            Named[key].TryGetComponent(out character);
            meshes = new SkinnedMeshRenderer[0];
            Listen();
        }

        public static object PositionOf(string key, string below) =>
            Numbers(Named[key].GetComponentsInChildren<Transform>(true).First(thing => thing.name == below).position);

        public static void MakeVrm(bool hasControlRig) =>
            Named["root"].gameObject.AddComponent<UniVRM10.Vrm10Instance>().Load(animator, meshes, hasControlRig);

        public static object HeadForSprings() => Numbers(Named["root"].GetComponentInChildren<UniVRM10.Vrm10Instance>().HeadForSprings);

        /// <summary>The methods that Unity's Inspector would offer to a UnityEvent, with their argument's type.</summary>
        public static object Wirable() => typeof(AnimblendCharacter).GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)
            .Where(method => method.ReturnType == typeof(void) && !method.IsSpecialName && method.GetParameters().Length <= 1)
            .Select(method => new { method.Name, type = method.GetParameters().FirstOrDefault()?.ParameterType })
            .Where(method => method.type == null || method.type.IsPrimitive || method.type == typeof(string) || method.type.IsSubclassOf(typeof(UnityEngine.Object)))
            .Select(method => $"{method.Name}({method.type?.Name})");

        /// <summary>The UnityEvents that have been invoked, and the requests that an async method has seen end.</summary>
        public static object HeardSoFar()
        {
            lock (Heard)
            {
                return Heard.ToArray();
            }
        }

        static void Hear(string words)
        {
            lock (Heard)
            {
                Heard.Add(words.TrimEnd());
            }
        }

        static async void Await(Request request) => Hear($"awaited {(await request).State}");

        static void Listen()
        {
            character.ProblemFound += Problems.Add;
            character.EventRaised += happened => Events.Add(happened.ToString());
            CharacterEvents events = character.events;
            foreach (FieldInfo field in typeof(CharacterEvents).GetFields())
            {
                (field.GetValue(events) as UnityEvent)?.AddListener(() => Hear(field.Name));
                (field.GetValue(events) as UnityEvent<string>)?.AddListener(text => Hear($"{field.Name} {text}"));
            }
        }

        static void SetFields(object target, Dictionary<string, object> fields)
        {
            foreach (KeyValuePair<string, object> entry in fields)
            {
                FieldInfo field = target.GetType().GetField(entry.Key);
                if (field != null)
                {
                    field.SetValue(target, Remote.Convert(entry.Value, field.FieldType));
                    continue;
                }
                PropertyInfo property = target.GetType().GetProperty(entry.Key);
                property.SetValue(target, Remote.Convert(entry.Value, property.PropertyType));
            }
        }
    }
}
