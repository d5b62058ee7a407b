#include "core/base/decimal.h"
#include "core/base/json.h"
#include "tests/support/suite.h"

#include <bit>
#include <cmath>
#include <random>

using namespace statewick;

class DecimalTest : public QObject {
    Q_OBJECT

private slots:
    void everyDoubleIsReadAsItWasWritten() {
        std::mt19937_64 dice(1);
        for (int round = 0; round < 20'000; ++round) {
            // Every other one is below the smallest normal number.
            const std::uint64_t bits = dice() >> (round % 2 * 12);
            if (const auto value = std::bit_cast<double>(bits); std::isfinite(value)) {
                QCOMPARE(std::bit_cast<std::uint64_t>(parseDecimal(Json(value).text()).value_or(0)), bits);
            }
        }
    }

    void zeroIsANumberHoweverItIsSpelt() {
        for (const char* text : {"0", "-0.000", "0e15", "0.0E-999"}) {
            QVERIFY2(parseDecimal(text) == 0.0, text);
        }
    }

    void whatNoDoubleHoldsIsRefused() {
        for (const char* text :
             {"", "1e400", "-1e400", "1e-400", "inf", "nan", "1,5", "1.5s", " 1", "0x10"}) {
            QVERIFY2(!parseDecimal(text), text);
        }
    }
};

STATEWICK_SUITE(DecimalTest)
#include "decimal_test.moc"
