using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Web.Script.Serialization;
using UnityEngine;

namespace Animblend.Tests
{
    /// <summary>
    /// Runs frames, and between them does what the tests ask. A line of input is a JSON array: the name
    /// of a method of Stage or Vectors, then its arguments. The line of output holds its result.
    /// </summary>
    static class Remote
    {
        const int FrameMilliseconds = 8;

        static readonly Stopwatch Clock = Stopwatch.StartNew();

        public static void RunFrame()
        {
            Thread.Sleep(FrameMilliseconds);
            TestPlayer.RunFrame(Clock.Elapsed.TotalSeconds);
        }

        /// <summary>Calls the first overload that the arguments fit.</summary>
        public static object Invoke(IEnumerable<MethodInfo> overloads, object target, object[] arguments)
        {
            foreach (MethodInfo method in overloads.Where(method => method.GetParameters().Length >= arguments.Length))
            {
                object[] converted;
                try
                {
                    converted = method.GetParameters()
                        .Select((parameter, i) => i < arguments.Length ? Convert(arguments[i], parameter.ParameterType) : Type.Missing).ToArray();
                }
                catch (InvalidCastException)
                {
                    continue;
                }
                return method.Invoke(target, converted);
            }
            throw new MissingMethodException("no method fits");
        }

        public static object Convert(object value, Type type)
        {
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (value == null || type.IsInstanceOfType(value))
            {
                return value;
            }
            if (type == typeof(Vector3) || type == typeof(Quaternion))
            {
                return Activator.CreateInstance(type, ((object[])value).Select(number => Convert(number, typeof(float))).ToArray());
            }
            if (type.IsSubclassOf(typeof(Component)))
            {
                return Stage.Find((string)value).GetComponentsInChildren<Component>(true).First(type.IsInstanceOfType);
            }
            if (type == typeof(AudioClip))
            {
                return ((ClipSpec)ConvertGroup(value, typeof(ClipSpec))).Make();
            }
            if (type.IsEnum)
            {
                return Enum.Parse(type, value.ToString());
            }
            return value is IConvertible ? System.Convert.ChangeType(value, type) : ConvertGroup(value, type);
        }

        static object ConvertGroup(object value, Type type)
        {
            object result = Activator.CreateInstance(type);
            if (result is IList)
            {
                Array.ForEach((object[])value, item => ((IList)result).Add(Convert(item, type.GenericTypeArguments[0])));
                return result;
            }
            foreach (KeyValuePair<string, object> entry in (Dictionary<string, object>)value)
            {
                FieldInfo field = type.GetField(entry.Key);
                field.SetValue(result, Convert(entry.Value, field.FieldType));
            }
            return result;
        }

        static void Main()
        {
            var lines = new BlockingCollection<string>();
            new Thread(() => ReadLines(lines)) { IsBackground = true }.Start();
            var json = new JavaScriptSerializer { MaxJsonLength = int.MaxValue };
            MethodInfo[] methods = typeof(Stage).GetMethods().Concat(typeof(Vectors).GetMethods()).ToArray();
            while (!lines.IsCompleted)
            {
                RunFrame();
                Stage.Record();
                if (lines.TryTake(out string line))
                {
                    var call = (object[])json.DeserializeObject(line);
                    object result = Invoke(methods.Where(method => method.Name == (string)call[0]), null, call.Skip(1).ToArray());
                    Console.WriteLine(json.Serialize(result));
                }
            }
        }

        static void ReadLines(BlockingCollection<string> lines)
        {
            for (string line = Console.ReadLine(); line != null; line = Console.ReadLine())
            {
                lines.Add(line);
            }
            lines.CompleteAdding();
        }
    }
}
