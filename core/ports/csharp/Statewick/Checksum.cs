namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Text;

    /// <summary>Tells an edited export from the one that was written. Reformatting does not count.</summary>
    internal static class Checksum
    {
        private const string Key = "checksum";
        private const long Modulus = 2147483647;

        public static bool Fits(Json root) =>
            root[Key] == null || root[Key].AsInt == OfMembers(root.Members.Where(member => member.Key != Key));

        private static long Mixed(long digest, long next) => (digest * 48271 + next) % Modulus;

        private static long Scrambled(long digest, long next)
        {
            long joined = Mixed(digest, next);
            long low = joined % 65536;
            return (joined + low * low) % Modulus;
        }

        private static long OfText(string text) =>
            Encoding.UTF8.GetBytes(text).Aggregate(6L, (digest, next) => Mixed(digest, next));

        private static long OfMembers(IEnumerable<KeyValuePair<string, Json>> members) =>
            members.Aggregate(8L, (sum, member) => (sum + Scrambled(OfText(member.Key), Of(member.Value))) % Modulus);

        private static long OfNumber(double number)
        {
            double whole = Math.Abs(number);
            int doublings = 0;
            for (; whole != Math.Floor(whole); whole *= 2)
            {
                ++doublings;
            }
            return Mixed(Mixed(number < 0 ? 5 : 4, doublings), (long)(whole % Modulus));
        }

        private static long Of(Json json)
        {
            if (json.IsNumber)
            {
                return OfNumber(json.AsFloat);
            }
            if (json.IsString)
            {
                return OfText(json.AsString);
            }
            if (json.IsList)
            {
                return json.Items.Aggregate(7L, (digest, item) => Scrambled(digest, Of(item)));
            }
            if (json.IsBool)
            {
                return json.AsBool ? 3 : 2;
            }
            return json.IsObject ? OfMembers(json.Members) : 1;
        }
    }
}
