// Two conditions that differ in an operator, a sign or a negation never import alike without a listed loss.
#include "core/base/text.h"
#include "core/import/importer.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <random>

using namespace statewick;
using namespace statewick::test;

class ImportLabelsTest : public QObject {
    Q_OBJECT

    std::mt19937 m_random{21}; // NOLINT(cert-msc32-c,cert-msc51-cpp): the same on every run.

    std::string oneOf(const std::vector<std::string>& choices) {
        return choices[m_random() % choices.size()];
    }

    std::pair<std::string, std::string> twoOf(const std::vector<std::string>& choices) {
        const std::size_t first = m_random() % choices.size();
        return {choices[first], choices[(first + 1 + m_random() % (choices.size() - 1)) % choices.size()]};
    }

    /// In code, in prose, or in a mix of the two.
    std::pair<std::string, std::string> twinConditions() {
        const std::string subject =
            oneOf({"hp", "player.hp", "the door", "Hit Points", "speed(2)", "vie_é", "体力",
                   "the number of arrows that the archer still has in her quiver today"});
        const std::string space = oneOf({" ", ""});
        const std::string ending = oneOf({"", "", " or so", "?", " && ready", "%"});
        const auto both = [&](const std::string& start, const std::pair<std::string, std::string>& parts,
                              const std::string& end) {
            return std::pair(start + parts.first + end + ending, start + parts.second + end + ending);
        };
        switch (m_random() % 6) {
        case 0:
            return both(subject + space, twoOf({"<", "<=", ">", ">=", "==", "!=", "="}), space + "3");
        case 1:
            return both(subject + space, twoOf({"≤", "≥", "≠", "<", "=="}), space + "3");
        case 2:
            return both(subject + oneOf({" > ", " is ", " below ", " "}), twoOf({"", "-", "."}), "5");
        case 3:
            return both(subject + ' ', twoOf({"+", "-", "*", "/", "%"}), oneOf({" 2 > 3", " 2 left", " 2"}));
        case 4:
            return both("", {"", oneOf({"!", "not ", "¬", "~", "! ", "no "})}, subject);
        default:
            return both(subject + ' ',
                        oneOf({"a", ""}).empty() ? twoOf({"&&", "||"})
                                                 : std::pair<std::string, std::string>("is", "is not"),
                        " ready");
        }
    }

    /// What the transitions wait for; nothing if something is listed.
    static std::optional<std::vector<std::string>> conditionsIn(const std::string& text) {
        const Result<ImportedChart> imported = importChart(text);
        if (!imported || !imported->losses.empty()) {
            return std::nullopt;
        }
        std::vector<std::string> conditions;
        for (const Shared<Transition>& each : *imported->chart.transitions) {
            conditions.push_back(fmt::format("{} [{}] / {}", join(each->on, ","), each->guard, each->action));
        }
        return conditions;
    }

private slots:
    void twinsDiffer_data() {
        // Each has a transition for {0} and one for {1}.
        QTest::addColumn<QString>("pattern");
        QTest::newRow("Mermaid's guard")
            << "stateDiagram-v2\n[*] --> A\nA --> B : go [{0}]\nB --> A : go [{1}]";
        QTest::newRow("Mermaid's label") << "stateDiagram-v2\n[*] --> A\nA --> B : {0}\nB --> A : {1}";
        QTest::newRow("Mermaid's choice")
            << "stateDiagram-v2\nstate C <<choice>>\n[*] --> C\nC --> A : {0}\nC --> B : {1}\nC --> D : else";
        QTest::newRow("PlantUML") << "@startuml\n[*] --> A\nA --> B : go [{0}]\nB --> A : go [{1}]\n@enduml";
        QTest::newRow("flowchart") << "flowchart LR\nStart -->|\"{0}\"| A\nA -->|\"{1}\"| B";
        QTest::newRow("flowchart's question") << "flowchart LR\nP{{\"{0}\"}} -->|yes| Q{{\"{1}\"}} -->|yes| "
                                                 "A\nP & Q -->|else| B\nStart -->|go| P";
        QTest::newRow("dot") << "digraph {{ start -> A [label=\"go [{0}]\"]; A -> B [label=\"go [{1}]\"] }}";
        QTest::newRow("CSV's guard") << "from,event,guard,to\nA,go,{0},B\nB,go,{1},A";
        QTest::newRow("CSV's event") << "from,event,to\nA,{0},B\nB,{1},A";
        QTest::newRow("XState")
            << "{{\"initial\": \"a\", \"states\": {{\"b\": {{}}, \"a\": {{\"on\": {{\"go\": [{{\"guard\": "
               "\"{0}\", \"target\": \"b\"}}, {{\"guard\": \"{1}\", \"target\": \"b\"}}]}}}}}}}}";
        QTest::newRow("Lua") << "return {{initial = 'A', events = {{{{event = 'go', from = 'A', to = 'B', "
                                "guard = '{0}'}}, {{event = 'go', from = 'B', to = 'A', guard = '{1}'}}}}}}";
    }

    void twinsDiffer() {
        QFETCH(QString, pattern);
        const auto import = [format = pattern.toStdString()](const std::string& first,
                                                             const std::string& second) {
            return conditionsIn(fmt::format(fmt::runtime(format), first, second));
        };
        int unlisted = 0;
        for (int round = 0; round < 600; ++round) {
            const auto [first, second] = twinConditions();
            const std::string twins = fmt::format("{} | {}", first, second);
            // In two files, where no number can tell two names apart; and in one.
            const auto one = import(first, "other");
            const auto other = import(second, "other");
            QVERIFY2(!one || !other || one->at(0) != other->at(0), twins.c_str());
            if (const auto together = import(first, second)) {
                QVERIFY2(together->at(0) != together->at(1), twins.c_str());
                ++unlisted;
            }
        }
        QVERIFY(unlisted > 60);
    }
};

STATEWICK_SUITE(ImportLabelsTest)
#include "import_labels_test.moc"
