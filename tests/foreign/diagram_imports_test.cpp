// Diagrams as people write them, read by their own tools and imported.
#include "core/base/text.h"
#include "core/import/any_file.h"
#include "tests/foreign/bout.h"
#include "tests/foreign/needs.h"
#include "tests/foreign/random_diagrams.h"
#include "tests/support/suite.h"

#include <QXmlStreamReader>

#include <fmt/format.h>

#include <set>

using namespace statewick;
using namespace statewick::test;

class DiagramImportsTest : public QObject {
    Q_OBJECT

    /// Each state's path, and each arrow as `from event to`.
    using Contents = std::set<std::string>;

    static std::string textOf(const Contents& contents) {
        return join({contents.begin(), contents.end()}, "\n");
    }

    static std::string importedContentsOf(const std::string& text) {
        const Result<ImportedChart> imported = importChart(text);
        const MachineFile file = imported ? machineFileOf(*imported, "diagram") : MachineFile();
        if (!file.definition) {
            return "refused";
        }
        Contents contents;
        const StateTree& tree = file.definition->tree;
        for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
            contents.insert(tree.path(state));
        }
        for (const Shared<Transition>& each : *imported->chart.transitions) {
            contents.insert(fmt::format("{} {} {}", each->from[0], join(each->on, ","), join(each->to, ",")));
        }
        return textOf(contents);
    }

    static QString findPlantUml() {
        return QStandardPaths::findExecutable("plantuml",
                                              {QString::fromStdString(sourcePath("build-tools/bin"))});
    }

    /// One run for all, since Java is slow to start.
    static std::vector<std::string> throughPlantUml(const std::vector<std::string>& diagrams,
                                                    const QString& format) {
        const Shell shell;
        for (std::size_t index = 0; index < diagrams.size(); ++index) {
            shell.write(fmt::format("d{}.puml", index), diagrams[index]);
        }
        shell.runProgram(findPlantUml(), {"-t" + format, "-nometadata", "."});
        std::vector<std::string> results;
        for (std::size_t index = 0; index < diagrams.size(); ++index) {
            results.push_back(shell.read(QString("d%1.%2").arg(index).arg(format)));
        }
        return results;
    }

    static Contents contentsOfScxml(const std::string& scxml) {
        Contents contents;
        std::vector<std::string> open;
        std::map<std::string, std::string> paths;
        std::vector<std::array<std::string, 3>> arrows;
        for (QXmlStreamReader xml(QByteArray::fromStdString(scxml)); !xml.atEnd();) {
            const bool isStart = xml.readNext() == QXmlStreamReader::StartElement;
            const auto value = [&](const char* key) {
                return xml.attributes().value(key).toString().remove('*').toStdString();
            };
            if (xml.name() == u"state" && isStart) {
                open.push_back(value("id"));
                paths[open.back()] = *contents.insert(join(open, "/")).first;
            } else if (xml.name() == u"state" && xml.isEndElement()) {
                open.pop_back();
            } else if (xml.name() == u"transition" && isStart && !value("event").empty()) {
                arrows.push_back({join(open, "/"), value("event"), value("target")});
            }
        }
        for (const auto& [from, event, to] : arrows) {
            // PlantUML's SCXML has an arrow that is written backwards the wrong way round.
            const bool isBackwards = event.starts_with("back");
            contents.insert(fmt::format("{} {} {}", isBackwards ? paths[to] : from, event,
                                        isBackwards ? from : paths[to]));
        }
        return contents;
    }

private slots:
    void mermaidHasTheSameNestingAndArrows() {
        NEEDS_NPM_PACKAGE("mermaid")
        std::vector<std::string> diagrams;
        for (unsigned seed = 0; seed < seedCount(150); ++seed) {
            diagrams.insert(diagrams.end(), {randomMermaidStates(seed), randomFlowchart(seed)});
        }
        const Finished node = Shell().runProgram(
            "node", {QString::fromStdString(sourcePath("tests/foreign/parse_mermaid.mjs"))},
            toText(Json::strings(diagrams)));
        QVERIFY2(node.status == 0, node.err.c_str());
        const Json results = node.json();
        for (std::size_t index = 0; index < diagrams.size(); ++index) {
            const Json& found = results.items().at(index);
            QVERIFY2(!found.find("error"), (diagrams[index] + toText(found)).c_str());
            Contents contents;
            for (const Json& state : found.find("states")->items()) {
                // Mermaid draws the semicolon between two arrows as a state.
                if (!state.text().ends_with(';')) {
                    contents.insert(state.text());
                }
            }
            for (const Json& way : found.find("ways")->items()) {
                contents.insert(fmt::format("{} {} {}", way.items()[0].text(), way.items()[1].text(),
                                            way.items()[2].text()));
            }
            const std::string ours = importedContentsOf(diagrams[index]);
            QVERIFY2(
                ours == textOf(contents),
                fmt::format("{}ours:\n{}\ntheirs:\n{}", diagrams[index], ours, textOf(contents)).c_str());
        }
    }

    void plantUmlHasTheSameNestingAndArrows() {
        NEEDS(!findPlantUml().isEmpty(), "PlantUML")
        std::vector<std::string> diagrams;
        for (unsigned seed = 0; seed < seedCount(150); ++seed) {
            diagrams.push_back(randomPlantUml(seed));
        }
        const std::vector<std::string> results = throughPlantUml(diagrams, "scxml");
        for (std::size_t index = 0; index < diagrams.size(); ++index) {
            const std::string ours = importedContentsOf(diagrams[index]);
            const std::string theirs = textOf(contentsOfScxml(results[index]));
            QVERIFY2(ours == theirs,
                     fmt::format("{}ours:\n{}\ntheirs:\n{}", diagrams[index], ours, theirs).c_str());
        }
    }

    void plantUmlDrawsEveryExport() {
        NEEDS(!findPlantUml().isEmpty(), "PlantUML")
        std::vector<SampleChart> charts = exampleSamples();
        std::ranges::move(randomSamples(seedCount(12)), std::back_inserter(charts));
        charts.push_back(hostileSample());
        charts.push_back(
            {"regions",
             definitionOf("`events`: [`a`, `b`], `states`: [{`name`: `P`, `kind`: `parallel`, `states`: ["
                          "{`name`: `Legs`, `states`: [{`name`: `Stand`}, {`name`: `Walk`}]}, "
                          "{`name`: `Arms`, `states`: [{`name`: `Down`}, {`name`: `Up`}]}]}], "
                          "`transitions`: [{`from`: `Stand`, `on`: `a`, `to`: `Walk`}, {`from`: `Down`, "
                          "`on`: `b`, `to`: `Up`}]")});
        std::vector<std::string> diagrams;
        diagrams.reserve(charts.size() + 1);
        for (const SampleChart& chart : charts) {
            diagrams.push_back(exportOf(chart.definition, ForeignFormat::Plantuml).text);
        }
        diagrams.emplace_back("@startuml\nstate A {\nB --> \n@enduml\n");
        const std::vector<std::string> pictures = throughPlantUml(diagrams, "svg");
        const auto isDrawn = [](const std::string& picture) {
            return picture.find("data-diagram-type=\"STATE\"") != std::string::npos;
        };
        QVERIFY(!isDrawn(pictures.back()));
        for (std::size_t index = 0; index < charts.size(); ++index) {
            QVERIFY2(isDrawn(pictures[index]), (diagrams[index] + pictures[index].substr(0, 3000)).c_str());
        }
    }
};

STATEWICK_SUITE(DiagramImportsTest)
#include "diagram_imports_test.moc"
