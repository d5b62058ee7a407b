#include "core/base/text.h"
#include "core/export/foreign/lowering.h"
#include "tests/foreign/bout.h"
#include "tests/foreign/needs.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <algorithm>

using namespace statewick;
using namespace statewick::test;

class ExportFormatsTest : public QObject {
    Q_OBJECT

    static std::string lossesIn(const ForeignExport& exported) {
        std::string lines;
        for (const ExportLoss& loss : exported.losses) {
            lines += fmt::format("{}: {}\n", loss.where, loss.message);
        }
        return lines;
    }

    /// Two states and an event, with these members on the one transition.
    static Definition stepWith(const std::string& members) {
        return definitionOf(
            "`name`: `Door`, `events`: [`go`], `host`: [{`name`: `sees`, `returns`: `bool`}], "
            "`states`: [{`name`: `A`}, {`name`: `B`}], `transitions`: [{`from`: `A`, " +
            members + "}]");
    }

private slots:
    void writesEachFormatFromTheCommandLine() {
        const Shell shell;
        shell.copy("resources/examples/fishing.fsm.json", "fishing.fsm.json");
        const std::pair<const char*, const char*> marks[] = {{"scxml", "<final id=\"Out_of_bait\""},
                                                             {"xstate-js", "export function machineFor"},
                                                             {"mermaid", "stateDiagram-v2\n"},
                                                             {"plantuml", "@startuml\n"},
                                                             {"dot", "digraph {"}};
        for (const auto& [format, mark] : marks) {
            const Finished exported = shell.run(QString("export fishing.fsm.json -o out --format ") + format);
            QCOMPARE(exported.err, "");
            QCOMPARE(exported.status, 0);
            VERIFY_CONTAINS(shell.read("out"), mark);
            QCOMPARE(shell.run(QString("export fishing.fsm.json -o - --format ") + format).out,
                     shell.read("out"));
        }
    }

    void listsLossesWithTheirLinesAndStillWrites() {
        const Shell shell;
        shell.write(
            "a.fsm.json",
            withQuotes("{`statewick`: 1, `events`: [`go`], `states`: [{`name`: `A`}, {`name`: `B`}],\n"
                       "`transitions`: [{`from`: `A`, `on`: `go`, `to`: `B`, `push`: true},\n"
                       "  {`from`: `B`, `on`: `go`, `pop`: true}]}"));
        for (const char* format : {"scxml", "xstate", "xstate-js", "mermaid", "plantuml"}) {
            const Finished exported =
                shell.run(QString("export a.fsm.json -o out --json --format ") + format);
            QCOMPARE(exported.status, 1);
            VERIFY_CONTAINS(exported.err,
                            "a.fsm.json:3:3: warning: B → (back) on go: only Statewick has a stack");
            QCOMPARE(exported.json().find("problems")->items().back().find("code")->text(), "lost");
            VERIFY_CONTAINS(shell.read("out"), "only Statewick has a stack");
        }
    }

    void neverReplacesAChart() {
        const Shell shell;
        const std::string chart = shell.copy("resources/examples/mob.fsm.json", "mob.fsm.json");
        QCOMPARE(shell.run("export mob.fsm.json -o mob.fsm.json --format xstate").status, 2);
        QCOMPARE(shell.read("mob.fsm.json"), chart);
        QCOMPARE(shell.run("export mob.fsm.json --format dot").status, 2);
    }

    void namesEachLoss_data() {
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("transition");
        QTest::addColumn<QString>("words");
        QTest::newRow("tick") << "scxml"
                              << "`on`: `@tick`, `to`: `B`"
                              << "the game to send 'tick'";
        QTest::newRow("polling") << "scxml"
                                 << "`if`: `sees`, `to`: `B`"
                                 << "only after an event";
        QTest::newRow("luck") << "xstate-js"
                              << "`on`: `go`, `if`: `chance(0.5)`"
                              << "not from a seed";
        QTest::newRow("no delay") << "scxml"
                                  << "`after`: 0, `to`: `B`"
                                  << "a timer of no length";
        QTest::newRow("label") << "scxml"
                               << "`after`: 5, `do`: `send go as soon`"
                               << "cannot be cancelled";
        QTest::newRow("late letter") << "scxml"
                                     << "`on`: `go`, `do`: `send go after 1s to nobody`"
                                     << "at once";
        QTest::newRow("code in JSON") << "xstate"
                                      << "`on`: `go`, `if`: `not sees`"
                                      << "'not sees' is only a name";
        QTest::newRow("in() in a block") << "xstate-js"
                                         << "`on`: `go`, `do`: `log in(A)`"
                                         << "during a step";
        QTest::newRow("in() in a delay") << "xstate-js"
                                         << "`after`: `in(A) ? 1 : 2`"
                                         << "for a delay";
        QTest::newRow("lonely state") << "csv"
                                      << "`on`: `go`"
                                      << "B: no row names this state";
    }

    void namesEachLoss() {
        QFETCH(QString, format);
        QFETCH(QString, transition);
        QFETCH(QString, words);
        const ForeignFormat chosen =
            fromWord<ForeignFormat>(format.toStdString()).value_or(ForeignFormat::Dot);
        VERIFY_CONTAINS(lossesIn(exportOf(stepWith(transition.toStdString()), chosen)), words.toStdString());
    }

    void aLostGuardNeverHolds() {
        const ForeignExport exported =
            exportOf(stepWith("`on`: `go`, `if`: `not (in(B) == sees)`, `to`: `B`"), ForeignFormat::XstateJs);
        VERIFY_CONTAINS(lossesIn(exported), "this guard never holds");
        VERIFY_CONTAINS(exported.text, "'not (in(B) == sees)': () => false,");
    }

    void aWildcardNeedsNoCodeInXstate() {
        const Definition chart =
            definitionOf("`events`: [`go`], `states`: [{`name`: `A`}, {`name`: `B`}, {`name`: `C`}], "
                         "`transitions`: [{`from`: `*`, `except`: `C`, `on`: `go`, `to`: `B`}]");
        const ForeignExport exported = exportOf(chart, ForeignFormat::Xstate);
        QCOMPARE(lossesIn(exported), "");
        VERIFY_CONTAINS(exported.text, withQuotes("`A`: {`id`: `A`, `on`: {`go`: {`target`: `#B`}}}"));
        VERIFY_CONTAINS(exported.text, withQuotes("`C`: {`id`: `C`}"));
    }

    void warnsWhereQtDepartsFromTheStandard() {
        const Definition chart = definitionOf("`kind`: `parallel`, `events`: [`go`], `states`: [{`name`: "
                                              "`A`}, {`name`: `B`, `states`: [{`name`: `Deep`}]}], "
                                              "`transitions`: [{`from`: `A`, `on`: `go`, `do`: `log 1`}, "
                                              "{`from`: `Deep`, `on`: `go`, `do`: `log 2`}]");
        const ForeignExport exported = exportOf(chart, ForeignFormat::Scxml);
        QCOMPARE(lossesIn(exported), "");
        QCOMPARE(exported.caveats.size(), 1U);
        VERIFY_CONTAINS(exported.caveats.front().message, "Qt puts this ahead of A on go");
    }

    void weightsKeepTheirOdds() {
        const Definition chart =
            definitionOf("`variables`: [{`name`: `a`, `value`: 0}, {`name`: `b`, `value`: 0}, {`name`: `c`, "
                         "`value`: 0}, {`name`: `w`, `value`: 3}], "
                         "`states`: [{`name`: `Idle`}, {`name`: `Pick`, `kind`: `choice`}], `transitions`: ["
                         "{`from`: `Idle`, `after`: 1, `to`: `Pick`}, {`from`: `Pick`, `to`: `Idle`}, "
                         "{`from`: `Pick`, `weight`: 1, `do`: `a += 1`, `to`: `Idle`}, {`from`: `Pick`, "
                         "`weight`: 50, `if`: `w < 0`, `to`: `Idle`}, "
                         "{`from`: `Pick`, `weight`: `w`, `do`: `b += 1`, `to`: `Idle`}, {`from`: `Pick`, "
                         "`weight`: 6, `do`: `c += 1`, `to`: `Idle`}]");
        foreign::Conversion conversion(chart);
        const Json::Array steps{Json::Object{{"answers", Json::Object()}},
                                Json::Object{{"answers", Json::Object()}, {"wait", 10'000}}};
        const Json counts =
            *playOwn(lowered(conversion, foreign::RootTransitions::Spread), steps).back().find("vars");
        for (const auto& [name, expected] : {std::pair("a", 1000), {"b", 3000}, {"c", 6000}}) {
            QVERIFY2(std::abs(counts.find(name)->toInt().value_or(0) - expected) < 200,
                     toText(counts).c_str());
        }
    }

    void noCellIsAFormula() {
        const std::string csv = exportOf(hostileSample().definition, ForeignFormat::Csv).text;
        VERIFY_CONTAINS(csv, "\r\n'=1+2,'=1+2,");
        VERIFY_CONTAINS(csv, "\r\n'-1,'-1,");
        for (const char separator : {',', ';', '\t'}) {
            bool isQuoted = false;
            bool startsCell = true;
            for (const char byte : csv) {
                QVERIFY(!startsCell || std::string_view("=+-@").find(byte) == std::string_view::npos);
                isQuoted = isQuoted != (byte == '"');
                startsCell = (startsCell && (byte == '"' || byte == ' ')) ||
                             (!isQuoted && (byte == separator || byte == '\n'));
            }
        }
    }

    void refusesWhatWouldMultiplyWithoutEnd() {
        std::string actions = "{`name`: `a0`, `do`: `log 1`}";
        constexpr int doublings = 17;
        for (int level = 1; level <= doublings; ++level) {
            actions += fmt::format(", {{`name`: `a{0}`, `do`: `a{1}(); a{1}()`}}", level, level - 1);
        }
        std::vector<std::string> states;
        states.reserve(1000);
        for (int index = 0; index < 1000; ++index) {
            states.push_back(fmt::format("{{`name`: `S{0}`, `entry`: `a{1}(); log {0}`}}", index, doublings));
        }
        const Definition chart =
            definitionOf(fmt::format("`actions`: [{}], `states`: [{}]", actions, join(states, ", ")));
        for (const ForeignFormat format : {ForeignFormat::Scxml, ForeignFormat::XstateJs}) {
            const Result<ForeignExport> exported = exportForeign(chart, format);
            QVERIFY(!exported);
            VERIFY_CONTAINS(exported.error().message, "too large");
        }
        QVERIFY(exportForeign(chart, ForeignFormat::Mermaid));
    }
};

STATEWICK_SUITE(ExportFormatsTest)
#include "export_formats_test.moc"
