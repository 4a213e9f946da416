using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Animblend
{
    /// <summary>Finds a name again after an importer has changed its case, punctuation or prefix.</summary>
    internal sealed class NameIndex
    {
        static readonly Regex Prefix = new Regex(@"^(.*[:|/]|mixamorig\d*_?|.*\.(?=[A-Za-z]\w{2}))");

        readonly Dictionary<string, int> exact = new Dictionary<string, int>();
        readonly Dictionary<string, int> folded = new Dictionary<string, int>();
        readonly Dictionary<string, int> bare = new Dictionary<string, int>();

        public NameIndex(string[] names)
        {
            for (int i = 0; i < names.Length; i++)
            {
                exact.TryAdd(names[i], i);
                folded.TryAdd(Fold(names[i]), i);
                bare.TryAdd(Bare(names[i]), i);
            }
            folded.Remove("");
            bare.Remove("");
        }

        /// <summary>The index of the closest spelling, or -1.</summary>
        public int Find(string name) =>
            exact.TryGetValue(name, out int index) || folded.TryGetValue(Fold(name), out index) ||
            bare.TryGetValue(Bare(name), out index) ? index : -1;

        static string Fold(string name) => string.Concat(name.Where(char.IsLetterOrDigit)).ToLowerInvariant();

        static string Bare(string name) => Fold(Prefix.Replace(name, ""));
    }
}
