using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Animblend.Unity")]
[assembly: InternalsVisibleTo("Animblend.Tests")]
