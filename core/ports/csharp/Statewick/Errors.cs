namespace Statewick.Internal
{
    using System;
    using System.Linq;

    /// <summary>Ends the guard or block that is running.</summary>
    internal sealed class CodeFaultException : Exception
    {
        public CodeFaultException(FormattableString reason) : base(FormattableString.Invariant(reason)) {}
    }

    internal static class Errors
    {
        private const int LongestName = 160;

        public static string Quote(string name)
        {
            string shown = new string((name ?? "").Select(letter => letter < ' ' ? ' ' : letter).ToArray());
            return shown.Length > LongestName ? $"'{shown.Substring(0, LongestName)}…'" : $"'{shown}'";
        }

        /// <summary>Refuses the export unless something holds. The name is quoted into the finding.</summary>
        public static void Demand(bool holds, string finding, string name = null)
        {
            if (!holds)
            {
                throw Format.Export.Damaged(finding.Replace("{0}", Quote(name)));
            }
        }
    }
}
