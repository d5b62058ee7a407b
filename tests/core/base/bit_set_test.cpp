#include "core/base/bit_set.h"
#include "tests/support/suite.h"

using namespace statewick;

class BitSetTest : public QObject {
    Q_OBJECT

private slots:
    void runsCoverExactlyTheirBits() {
        for (int from = 0; from < 130; ++from) {
            for (int end = from + 1; end <= 130; ++end) {
                const std::optional<BitSet::Run> run = BitSet::runOf(from, end);
                QCOMPARE(run.has_value(), from / 64 == (end - 1) / 64);
                BitSet bits(130);
                bits.set(run.value_or(BitSet::Run()));
                int count = 0;
                bits.forEachIn(bits, [&](int bit) { count += bit >= from && bit < end ? 1 : 1000; });
                QCOMPARE(count, run ? end - from : 0);
                bits.reset(run.value_or(BitSet::Run()));
                QVERIFY(bits == BitSet(130));
            }
        }
    }

    void walksAcrossWordsInBothDirections() {
        BitSet bits(200);
        BitSet mask(200);
        for (const int bit : {0, 63, 64, 130, 199}) {
            bits.set(bit);
            mask.set(bit == 64 ? 65 : bit);
        }
        std::vector<int> visited;
        bits.forEach(
            1, 199, [&](int bit) { visited.push_back(bit); }, &mask);
        QCOMPARE(visited, (std::vector{63, 130}));
        QCOMPARE(bits.next(65, 200), 130);
        QCOMPARE(bits.previous(130, 0), 64);
    }

    void copiesAndMovesBetweenOneWordAndSeveral() {
        for (const int from : {10, 100, 300}) {
            for (const int to : {10, 100, 300}) {
                BitSet original(from);
                original.set(from - 1);
                BitSet copy(to);
                copy = original;
                QVERIFY(copy == original);
                original.reset(from - 1);
                BitSet moved(to);
                moved = std::move(copy);
                QVERIFY(moved.test(from - 1) && moved != original);
            }
        }
    }
};

STATEWICK_SUITE(BitSetTest)
#include "bit_set_test.moc"
