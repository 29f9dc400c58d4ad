using System;
using System.Text;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>The TOML of a town file, and a name to use in messages.</summary>
    public sealed class TownFile
    {
        /// <summary>From a file's bytes, such as those of a TextAsset.</summary>
        public TownFile(string name, ReadOnlyMemory<byte> utf8)
        {
            Name = name;
            Contents = utf8;
        }

        /// <summary>From a file's text.</summary>
        public TownFile(string name, string text) : this(name, Encoding.UTF8.GetBytes(text)) { }

        internal TownFile(thorp_file file) : this(Answer.String(file.name), Answer.Span(file.contents).ToArray()) { }

        /// <summary>What messages call it.</summary>
        public string Name { get; }
        /// <summary>Its TOML, as UTF-8.</summary>
        public ReadOnlyMemory<byte> Contents { get; }

        /// <summary>"birka", "station", "starter", "rules" or "schema".</summary>
        public static unsafe TownFile BuiltIn(string name)
        {
            using Call call = Call.Begin();
            thorp_file file;
            Answer.Check(Native.thorp_built_in_file(call.Text(name), &file));
            return new TownFile(file);
        }
    }
}
