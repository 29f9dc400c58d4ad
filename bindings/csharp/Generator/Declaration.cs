using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Thorp.Generator
{
    /// <summary>A declaration, field or enumerator of a C header, with the comments beside it.</summary>
    internal sealed class Declaration
    {
        private Declaration(string code, List<string> comment)
        {
            Code = code;
            Comment = comment;
        }

        public string Code { get; }
        public List<string> Comment { get; }

        /// <summary>What lies between its braces.</summary>
        public string Body => Code[(Code.IndexOf('{') + 1)..Code.LastIndexOf('}')];

        public static List<Declaration> OfHeader(string header)
        {
            header = header[(header.IndexOf("*/", System.StringComparison.Ordinal) + 2)..];
            header = Regex.Replace(header, @"^#define (THORP_\w+) (\w+)u$", "define $1 = $2;", RegexOptions.Multiline);
            header = Regex.Replace(header, @"^/\*.*\*/\n#define \w+\(.*$", "", RegexOptions.Multiline);
            return Split(Regex.Replace(header, @"^(#.*|THORP_(BEGIN|END)_C)$", "", RegexOptions.Multiline), ';');
        }

        /// <summary>Cuts at each separator outside brackets. A comment on its line belongs to what it ends.</summary>
        public static List<Declaration> Split(string source, char separator)
        {
            var found = new List<Declaration>();
            var code = new StringBuilder();
            var comment = new List<string>();
            int depth = 0;
            foreach (Match match in Regex.Matches(source + separator, @"/\*.*?\*/|.", RegexOptions.Singleline))
            {
                string token = match.Value;
                if (depth == 0 && token.Length > 1)
                {
                    bool trails = found.Count > 0 && code.ToString().Trim(' ').Length == 0;
                    (trails ? found[^1].Comment : comment).AddRange(LinesOf(token));
                }
                else if (depth == 0 && token[0] == separator)
                {
                    found.Add(new Declaration(code.ToString().Trim(), comment));
                    code.Clear();
                    comment = new List<string>();
                }
                else
                {
                    depth += token is "{" or "(" ? 1 : token is "}" or ")" ? -1 : 0;
                    code.Append(token);
                }
            }
            return found.Where(declaration => declaration.Code.Length > 0).ToList();
        }

        private static IEnumerable<string> LinesOf(string comment) =>
            comment[2..^2].Trim().Split('\n').Select(line => Regex.Replace(line, @"^\s*(\* ?)?", "").TrimEnd());
    }
}
