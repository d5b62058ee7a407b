#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <random>

using namespace statewick;
using namespace statewick::test;

namespace {

/// Flat charts with all that a table can say, and scenarios for them.
class FlatChartMaker {
public:
    static inline const std::vector<std::string> events{"a", "a.b", "ab", "c"};

    explicit FlatChartMaker(unsigned seed) : m_random(seed) {}

    std::string chart() {
        Json json =
            parseJson(withQuotes("{`statewick`: 1, `variables`: [{`name`: `n`, `value`: 1}],"
                                 "`host`: [{`name`: `note`, `params`: [{`name`: `x`, `type`: `int`}]}],"
                                 "`guards`: [{`name`: `low`, `is`: `n < 3`}],"
                                 "`actions`: [{`name`: `bump`, `do`: `n = (n + 2) % 5`}]}"))
                ->root;
        Json states;
        for (const std::string& name : m_states) {
            states.append(Json::Object{{"name", name}, {"entry", block()}, {"exit", block()}});
        }
        states.append(Json::Object{{"name", "Over"}, {"kind", "final"}, {"entry", block()}});
        Json transitions;
        for (int count = 0; count < 12; ++count) {
            transitions.append(transition());
        }
        json.add("events", Json::strings(events));
        json.add("initial", any(m_states));
        json.add("states", states);
        json.add("transitions", transitions);
        return toText(json);
    }

    std::string scenario(const std::vector<std::string>& lines, int length) {
        std::string text;
        for (int count = 0; count < length; ++count) {
            text += any(lines) + '\n';
        }
        return text;
    }

private:
    bool oneIn(unsigned count) { return m_random() % count == 0; }
    std::string any(const std::vector<std::string>& texts) { return texts[m_random() % texts.size()]; }
    std::string block() {
        return any({"", "", "bump()", "note(n)", "n = (n + 1) % 5", fmt::format("note({})", ++m_notes + 10)});
    }

    Json transition() {
        Json json = Json::Object{{"on", oneIn(8) ? "*" : any(events)},
                                 {"if", any({"", "", "low", "n == 1", "n > 1"})},
                                 {"do", block()},
                                 {"first", oneIn(5)}};
        if (oneIn(4)) {
            json.add("from", "*");
            json.add("except",
                     Json::strings(oneIn(2) ? std::vector{any(m_states)} : std::vector<std::string>()));
            json.add("reenter", oneIn(2));
        } else {
            json.add("from", oneIn(3) ? Json::strings({"A", any({"B", "C", "D"})}) : Json(any(m_states)));
            json.add("internal", oneIn(5));
        }
        if (!oneIn(5)) {
            json.add("to", oneIn(30) ? "Over" : any(m_states));
        }
        return json;
    }

    const std::vector<std::string> m_states{"A", "B", "C", "D"};
    std::mt19937 m_random;
    int m_notes = 0;
};

/// A line of `run --json`, as the flat machines print it.
std::string asFlatLine(const Json& line) {
    std::vector<std::string> calls;
    for (const Json& call : line.find("calls")->items()) {
        const Json::Array& parts = call.items();
        calls.push_back(fmt::format("{}:{}", parts[0].text(), parts.size() > 1 ? parts[1].text() : ""));
    }
    const Json* accepted = line.find("accepted");
    return fmt::format("{} {} {}", line.find("active")->items().front().text(),
                       accepted && accepted->isTrue() ? "accepted" : "-", join(calls, ","));
}

} // namespace

class PlainTablesTest : public QObject {
    Q_OBJECT

    Shell m_shell;
    QStringList m_names;
    std::vector<std::string> m_expected;

    void addTrial(const std::string& chart, const std::string& scenario) {
        const std::string name = fmt::format("trial{}", m_names.size());
        m_names << QString::fromStdString(name);
        m_shell.write(name, chart);
        m_shell.write(name + ".scenario", scenario);
        const Finished played = m_shell.run(QString("run %1 %1.scenario --json").arg(m_names.back()));
        QVERIFY2(played.status == 0, played.err.c_str());
        for (const std::string& line : split(trimmed(played.out), '\n')) {
            m_expected.push_back(asFlatLine(parseJson(line)->root));
        }
    }

    Finished exportMembers(const std::string& members, const QString& options) {
        m_shell.write("chart", withQuotes("{`statewick`: 1, `events`: [`e`], " + members + '}'));
        return m_shell.run("export chart " + options);
    }

private slots:
    void initTestCase() {
        const std::string giver = bytesOf(example("quest-giver").path);
        const std::string task = bytesOf(sourcePath("tests/fixtures/frozen/chop-wood.fsm.json"));
        for (unsigned seed = 0; seed < 60; ++seed) {
            FlatChartMaker maker(seed);
            addTrial(maker.chart(), maker.scenario({"send a", "send a.b", "send ab", "send c"}, 40));
        }
        for (unsigned seed = 0; seed < 5; ++seed) {
            FlatChartMaker maker(seed);
            addTrial(giver, maker.scenario({"send query", "send query", "send query", "send received"}, 12));
            addTrial(task, "send TASK_STARTED\n" +
                               maker.scenario({"step", "step", "step", "wait 600ms", "send ARRIVED_AT_TARGET",
                                               "stub distanceSquared = 9", "stub distanceSquared = 2000"},
                                              80) +
                               "send TREE_CHOPPED_DOWN\n" + maker.scenario({"step"}, 10));
        }
        for (const char* part : {"Over accepted", "ty1 accepted", "COOLDOWN accepted", "COMPLETE accepted"}) {
            VERIFY_CONTAINS(join(m_expected, "\n"), part);
        }
    }

    void behaveAsTheirCharts_data() {
        QTest::addColumn<QString>("interpreter");
        QTest::newRow("states-json") << "node";
        QTest::newRow("events-json") << "node";
        QTest::newRow("events-lua") << "lua5.4";
    }

    void behaveAsTheirCharts() {
        QFETCH(QString, interpreter);
        NEEDS_PROGRAM(interpreter);
        const bool isLua = interpreter != "node";
        for (const QString& name : m_names) {
            const QString call = "export %1 -o %1.%2 --format %3";
            QCOMPARE(m_shell.run(call.arg(name, isLua ? "lua" : "json", QTest::currentDataTag())).status, 0);
        }
        const std::string game =
            sourcePath(isLua ? "tests/games/flat_machine.lua" : "tests/games/flat_machine.mjs");
        const Finished played = m_shell.runProgram(interpreter, QStringList{game.c_str()} + m_names);
        QCOMPARE(played.err, "");
        const std::vector<std::string> lines = split(played.out, '\n');
        QCOMPARE(lines.size(), m_expected.size() + 1);
        for (std::size_t index = 0; index < m_expected.size(); ++index) {
            QCOMPARE(lines[index], m_expected[index]);
        }
    }

    void keepTheirShape() {
        m_shell.copy("tests/fixtures/frozen/table.fsm.json", "frozen");
        for (const auto& [format, file] :
             {std::pair("states-json", "table-states.json"), std::pair("events-json", "table-events.json"),
              std::pair("events-lua", "table-events.lua")}) {
            QCOMPARE(m_shell.run(QString("export frozen -o - --format ") + format).out,
                     bytesOf(sourcePath(fmt::format("tests/fixtures/frozen/{}", file))));
        }
    }

    void refuseByNameWhatTheyCannotSay_data() {
        QTest::addColumn<QString>("members");
        const auto edge = [](const char* keys) {
            return QString("`states`: [{`name`: `A`}, {`name`: `B`}], `transitions`: [{`from`: `A`, %1}]")
                .arg(keys);
        };
        QTest::newRow("A: a plain table cannot say nested states")
            << "`states`: [{`name`: `A`, `states`: [{`name`: `B`}]}]";
        QTest::newRow("parallel regions") << "`kind`: `parallel`, `states`: [{`name`: `A`}, {`name`: `B`}]";
        QTest::newRow("a 'tick' block") << "`states`: [{`name`: `A`, `tick`: `log(1)`}]";
        QTest::newRow("'leaveIf'") << "`states`: [{`name`: `A`, `leaveIf`: `true`}]";
        QTest::newRow("in() inside a block") << "`states`: [{`name`: `A`, `exit`: `log(in(A))`}]";
        QTest::newRow("'after'") << edge("`after`: 5, `to`: `B`");
        QTest::newRow("A → B: a plain table cannot say an eventless") << edge("`to`: `B`");
        QTest::newRow("the push-down stack") << edge("`on`: `e`, `to`: `B`, `push`: true");
        QTest::newRow("'@tick'") << edge("`on`: `@tick`, `to`: `B`");
        QTest::newRow("'*' where") << "`openEvents`: true, " + edge("`on`: `*`, `to`: `B`");
    }

    void refuseByNameWhatTheyCannotSay() {
        QFETCH(QString, members);
        m_shell.write("kept", "as it was");
        const Finished refused = exportMembers(members.toStdString(), "-o kept --format states-json --json");
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.err, QTest::currentDataTag());
        QCOMPARE(refused.json().find("problems")->items().back().find("code")->text(), "unsayable");
        QCOMPARE(m_shell.read("kept"), "as it was");
    }

    void eachRefusalHasALineOfItsOwn() {
        std::string states = "{`name`: `A`}";
        for (int index = 0; index < 10; ++index) {
            states += ", {`name`: `P" + std::to_string(index) + "`, `states`: [{`name`: `Inner`}]}";
        }
        const Finished refused = exportMembers("`states`: [" + states + ']', "-o no --format states-json");
        QCOMPARE(QString::fromStdString(refused.err).split('\n').filter("cannot say nested").size(), 10);
    }

    void aFileThatCannotBeWrittenIsAmongTheProblems() {
        m_shell.write("file", "");
        for (const QString format : {"states-json", "scxml"}) {
            const Finished failed =
                exportMembers("`states`: [{`name`: `A`}]", "-o file/x --json --format " + format);
            QCOMPARE(failed.status, 2);
            VERIFY_CONTAINS(toText(failed.json()), "\"severity\":\"error\"");
        }
    }
};

STATEWICK_SUITE(PlainTablesTest)
#include "plain_tables_test.moc"
