using System.Globalization;

namespace Statewick
{
    internal static class Decimals
    {
        public static double Parse(string spelling)
        {
            double number;
            return double.TryParse(spelling, NumberStyles.Float, CultureInfo.InvariantCulture, out number) ? number : double.PositiveInfinity;
        }
    }
}
