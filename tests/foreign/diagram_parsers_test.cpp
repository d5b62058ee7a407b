#include "core/base/text.h"
#include "core/export/foreign/chart_facts.h"
#include "core/export/foreign/lowering.h"
#include "core/export/foreign/portable_text.h"
#include "tests/foreign/bout.h"
#include "tests/foreign/needs.h"
#include "tests/support/suite.h"

#include <QXmlStreamReader>

#include <algorithm>

using namespace statewick;
using namespace statewick::test;

class DiagramParsersTest : public QObject {
    Q_OBJECT

    using Texts = std::vector<std::string>;

    static std::vector<SampleChart> samples(unsigned seeds) {
        std::vector<SampleChart> all = exampleSamples();
        std::ranges::move(randomSamples(seedCount(seeds)), std::back_inserter(all));
        all.push_back(hostileSample());
        return all;
    }

    static Texts sorted(Texts texts) {
        std::ranges::sort(texts);
        return texts;
    }

    static Texts sortedTexts(const Json& list) {
        Texts texts;
        std::ranges::transform(list.items(), std::back_inserter(texts), &Json::text);
        return sorted(texts);
    }

    /// Without the wrapper that stands for the chart, and without the mark of a history.
    static Texts statesAsInChart(const Json& paths, const Definition& chart) {
        Texts states;
        for (const Json& each : paths.items()) {
            std::string path = each.text();
            path = path.starts_with(chart.name + '/') ? path.substr(chart.name.size() + 1) : path;
            if (path != chart.name) {
                states.push_back(path.substr(0, path.find(" (H")));
            }
        }
        return sorted(states);
    }

    /// Mermaid writes no name in the diamond of a choice that only chooses.
    static std::string pathAsDrawn(const Definition& chart, StateIndex index) {
        const Definition::State& state = chart.states[index];
        const bool acts = state.entry || state.exit || state.tick ||
                          std::ranges::any_of(chart.transitions, [&](const Definition::Transition& each) {
                              return each.source == index && each.targets.empty();
                          });
        const std::string path = chart.tree.path(index);
        return state.kind != StateKind::Choice || acts ? path : path.substr(0, path.rfind('/') + 1) + "<>";
    }

private slots:
    void mermaidFindsEveryStateAndArrow() {
        NEEDS_NPM_PACKAGE("mermaid")
        const std::vector<SampleChart> charts = samples(30);
        Json diagrams;
        for (const SampleChart& chart : charts) {
            diagrams.append(exportOf(chart.definition, ForeignFormat::Mermaid).text);
        }
        diagrams.append("stateDiagram-v2\n  a --> \n  state {\n");
        const Finished node = Shell().runProgram(
            "node", {QString::fromStdString(sourcePath("tests/foreign/parse_mermaid.mjs"))},
            toText(diagrams));
        QVERIFY2(node.status == 0, node.err.c_str());
        const Json results = node.json();
        QVERIFY(results.items().back().find("error"));
        for (std::size_t index = 0; index < charts.size(); ++index) {
            const Json& found = results.items()[index];
            QVERIFY2(!found.find("error"), (charts[index].name + toText(found)).c_str());
            foreign::Conversion conversion(charts[index].definition);
            const Definition drawn = lowered(conversion, foreign::RootTransitions::Spread);
            Texts states;
            for (StateIndex state = rootState + 1; state < drawn.tree.size(); ++state) {
                states.push_back(pathAsDrawn(drawn, state));
            }
            Texts labels;
            for (const Definition::Transition& transition : drawn.transitions) {
                if (!transition.targets.empty()) {
                    labels.push_back(foreign::labelOf(drawn, transition));
                }
            }
            QCOMPARE(statesAsInChart(*found.find("states"), drawn), sorted(states));
            QCOMPARE(sortedTexts(*found.find("arrows")), sorted(labels));
        }
    }

    void graphvizDrawsEveryName() {
        NEEDS_PROGRAM("dot")
        std::vector<SampleChart> charts = samples(10);
        charts.push_back({"long", definitionOf("`states`: [{`name`: `A`, `entry`: `log '" +
                                               std::string(40'000, 'x') + "'`}]")});
        for (const SampleChart& chart : charts) {
            const Finished dot =
                Shell().runProgram("dot", {"-Tsvg"}, exportOf(chart.definition, ForeignFormat::Dot).text);
            QVERIFY2(dot.status == 0 && dot.err.empty(), (chart.name + ": " + dot.err).c_str());
            QStringList shown;
            QXmlStreamReader svg(QByteArray::fromStdString(dot.out));
            while (!svg.atEnd()) {
                if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text") {
                    shown.append(svg.readElementText().section(" (H", 0, 0).simplified());
                }
            }
            QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
            for (StateIndex state = rootState + 1; state < chart.definition.tree.size(); ++state) {
                const QString name =
                    QString::fromStdString(foreign::printable(chart.definition.tree.name(state)))
                        .simplified();
                QVERIFY2(name.isEmpty() || shown.contains(name), qPrintable(name));
            }
        }
    }
};

STATEWICK_SUITE(DiagramParsersTest)
#include "diagram_parsers_test.moc"
