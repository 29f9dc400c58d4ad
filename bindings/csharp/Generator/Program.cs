using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Thorp.Generator
{
    /// <summary>Writes the raw layer and the enums, from the C headers.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments.Length != 2)
            {
                Console.Error.WriteLine("Usage: Generator FOLDER_OF_HEADERS OUTPUT_FOLDER");
                return 2;
            }
            try
            {
                Generate(arguments[0], Directory.CreateDirectory(arguments[1]).FullName);
                return 0;
            }
            catch (InvalidDataException refusal)
            {
                Console.Error.WriteLine(refusal.Message);
                return 1;
            }
        }

        private static void Generate(string headers, string output)
        {
            var all = new List<Declaration>();
            foreach (string path in Directory.GetFiles(headers, "*.h").OrderBy(path => path, StringComparer.Ordinal))
            {
                string header = Path.GetFileNameWithoutExtension(path);
                List<Declaration> declarations = Declaration.OfHeader(File.ReadAllText(path));
                all.AddRange(declarations);
                if (declarations.Count > 0)
                {
                    File.WriteAllText(Path.Combine(output, $"{Enums.PascalCase(header)}.g.cs"),
                        RawLayer.Write(header, declarations));
                }
            }
            File.WriteAllText(Path.Combine(output, "Enums.g.cs"), Enums.Write(all));
        }
    }
}
