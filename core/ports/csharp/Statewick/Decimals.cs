namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;

    /// <summary>Reads a number as the nearest double. Mono's own parser is now and then one place off.</summary>
    internal sealed class Decimals
    {
        // No halfway point between two doubles has more digits.
        private const int MostDigits = 800;
        private const int FarthestPoint = 400;

        // The value is 0.digits times ten to the power of point.
        private readonly List<int> digits = new List<int>();
        private int point;

        private Decimals(string spelling)
        {
            string[] parts = spelling.Split('e', 'E');
            bool isFraction = false;
            foreach (char letter in parts[0].TrimStart('-'))
            {
                if (letter == '.')
                {
                    isFraction = true;
                }
                else if (letter == '0' && digits.Count == 0)
                {
                    point -= isFraction ? 1 : 0;
                }
                else
                {
                    point += isFraction ? 0 : 1;
                    Append(letter - '0');
                }
            }
            double exponent = 0;
            if (parts.Length > 1 && !double.TryParse(parts[1], NumberStyles.Float, CultureInfo.InvariantCulture, out exponent))
            {
                exponent = parts[1][0] == '-' ? double.MinValue : double.MaxValue;
            }
            point = (int)Math.Max(-FarthestPoint, Math.Min(FarthestPoint, point + exponent));
        }

        /// <summary>Takes a number as JSON spells it. One that is too large gives an infinity.</summary>
        public static double Parse(string spelling)
        {
            int whole;
            if (int.TryParse(spelling, NumberStyles.None, CultureInfo.InvariantCulture, out whole))
            {
                return whole;
            }
            double size = new Decimals(spelling).Nearest();
            return spelling[0] == '-' ? -size : size;
        }

        /// <summary>Digits that read back as the same finite number.</summary>
        public static string Spell(double number)
        {
            if (number > 0 && number <= int.MaxValue && number == Math.Floor(number))
            {
                return ((int)number).ToString(CultureInfo.InvariantCulture);
            }
            double size = Math.Abs(number);
            if (size >= 1e-3 && size < 1e14)
            {
                return SpellBriefly(number) ?? number.ToString("G17", CultureInfo.InvariantCulture);
            }
            string brief = number.ToString("G15", CultureInfo.InvariantCulture);
            return Parse(brief) == number ? brief : number.ToString("G17", CultureInfo.InvariantCulture);
        }

        /// <summary>
        /// Null if 15 digits are not enough. They and their power of ten are exact as doubles, so dividing them rounds as
        /// reading does, in a fraction of the time.
        /// </summary>
        private static string SpellBriefly(double number)
        {
            double size = Math.Abs(number);
            double scale = 1;
            int places = 0;
            for (; size * scale < 1e14; ++places)
            {
                scale *= 10;
            }
            long whole = (long)(size * scale + 0.5);
            if ((double)(whole / scale) != size)
            {
                return null;
            }
            for (; places > 0 && whole % 10 == 0; --places)
            {
                whole /= 10;
            }
            string digits = whole.ToString(CultureInfo.InvariantCulture).PadLeft(places + 1, '0');
            return (number < 0 ? "-" : "") + (places > 0 ? digits.Insert(digits.Length - places, ".") : digits);
        }

        private void Append(int digit)
        {
            if (digits.Count < MostDigits)
            {
                digits.Add(digit);
            }
            else if (digit != 0)
            {
                digits[MostDigits - 1] |= 1;
            }
        }

        private double Nearest()
        {
            if (digits.Count == 0)
            {
                return 0;
            }
            int twos = 0;
            for (; point > 0; twos++)
            {
                Halve();
            }
            for (; point < 0 || digits[0] < 5; twos--)
            {
                if (DoubleOverflows())
                {
                    digits.Insert(0, 1);
                    point++;
                }
            }
            int bits = Math.Min(53, twos + 1074);
            if (bits < 0 || twos > 1024)
            {
                return bits < 0 ? 0 : double.PositiveInfinity;
            }
            long mantissa = 0;
            for (int bit = 0; bit < bits; bit++)
            {
                mantissa = (2 * mantissa) + (DoubleOverflows() ? 1 : 0);
            }
            if (DoubleOverflows() && (mantissa % 2 == 1 || digits.Exists(digit => digit != 0)))
            {
                mantissa++;
            }
            return BitConverter.Int64BitsToDouble(((long)(twos - bits + 1074) << 52) + mantissa);
        }

        private bool DoubleOverflows()
        {
            int carry = 0;
            for (int place = digits.Count - 1; place >= 0; place--)
            {
                int twice = (2 * digits[place]) + carry;
                digits[place] = twice % 10;
                carry = twice / 10;
            }
            return carry == 1;
        }

        private void Halve()
        {
            int rest = 0;
            for (int place = 0; place < digits.Count; place++)
            {
                int held = (10 * rest) + digits[place];
                digits[place] = held / 2;
                rest = held % 2;
            }
            if (rest == 1)
            {
                digits.Add(5);
            }
            if (digits[0] == 0)
            {
                digits.RemoveAt(0);
                point--;
            }
        }
    }
}
