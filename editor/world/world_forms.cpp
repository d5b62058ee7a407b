#include "editor/world/world_forms.h"

#include "core/base/text.h"
#include "core/scenario/carrying_over.h"
#include "core/world/world_edits.h"
#include "editor/debugger/value_fields.h"
#include "editor/widgets/qt_strings.h"

#include <QCoreApplication>

namespace statewick {
namespace {

/// In the entry's variant. Null unless its chart can run.
const Program* programOfEntry(const WorldStage& stage, int entry) {
    const WorldFile::Agents& agents = stage.document.file().agents[entry];
    const auto found = stage.check.latest().programs.find(agents.templateName);
    return found == stage.check.latest().programs.end() ? nullptr
                                                        : inVariantIfAny(found->second, agents.variant).get();
}

/// Those of the entry's chart, and the one that it names if the chart lacks that.
std::vector<std::string> variantsOfferedTo(const WorldStage& stage, int entry) {
    std::vector<std::string> names;
    if (const Program* program = programOfEntry(stage, entry)) {
        std::ranges::transform(program->base().definition().variants, std::back_inserter(names),
                               &Definition::Variant::name);
    }
    if (const std::string& own = stage.document.file().agents[entry].variant;
        !own.empty() && std::ranges::count(names, own) == 0) {
        names.push_back(own);
    }
    return names;
}

/// The setup keys that name no variable of the chart.
std::vector<std::string> straySettingsOf(const WorldStage& stage, int entry) {
    const Program* program = programOfEntry(stage, entry);
    std::vector<std::string> keys;
    for (const Json::Member& setting : stage.document.file().agents[entry].setup) {
        if (program && program->findVariable(setting.key) < 0) {
            keys.push_back(setting.key);
        }
    }
    return keys;
}

/// Its fields outlive it, so each takes copies of what it needs.
class WorldFormFiller {
    Q_DECLARE_TR_FUNCTIONS(WorldFormFiller)

public:
    WorldFormFiller(WorldStage& stage, WorldCommands& commands, Form& form)
        : m_stage(stage), m_document(stage.document), m_commands(commands), m_form(form) {}

    void fillForWorld() {
        const WorldDocument& document = m_document;
        m_form.addHeading(tr("World"));
        if (!document.selectedAgent().empty()) {
            m_form.addRemark(
                [] { return tr("The selected agent was spawned, so the file says nothing of it."); });
        }
        m_form.addValue({tr("Columns"), {}},
                        {[&document] { return Value(document.file().grid.width); },
                         [&document](const Value& width) {
                             return withGrid(document.file(), {width.asInt(), document.file().grid.height});
                         }});
        m_form.addValue({tr("Rows"), {}},
                        {[&document] { return Value(document.file().grid.height); },
                         [&document](const Value& height) {
                             return withGrid(document.file(), {document.file().grid.width, height.asInt()});
                         }});
        m_form.addText({tr("Note"), {}}, Form::Text::Paragraph,
                       {[&document] { return document.file().note; },
                        [&document](const std::string& note) {
                            return withWorldNote(document.file(), std::string(trimmed(note)));
                        }});
    }

    void fillForTemplate(int index) {
        WorldDocument& document = m_document;
        WorldCommands& commands = m_commands;
        m_form.addHeading(tr("Template"));
        addProblems("templates", index);
        m_form.addText({tr("Name"), {}}, Form::Text::Name,
                       {[&document, index] { return document.file().templates[index].name; },
                        [&document, index](const std::string& name) {
                            return withTemplateRenamed(document.file(), index, std::string(trimmed(name)));
                        }});
        m_form.addRemark([&document, index] {
            return tr("Its chart is %1.").arg(toQString(document.file().templates[index].path));
        });
        addButton("add", tr("Add an agent"),
                  [&commands, &document] { commands.addAgent(std::string(document.selectedTemplate())); });
        addButton("chart", tr("Edit its chart"), [&commands] { commands.openChart(); });
        addButton("open", tr("Choose another chart…"),
                  [&commands, index] { commands.askAndReplaceChart(index); });
        addButton("remove", tr("Delete it and its agents"), [&commands] { commands.remove(); });
    }

    void fillForEntry(int index) {
        const WorldStage& stage = m_stage;
        const WorldDocument& document = m_document;
        const auto entry = entryAt(index);
        m_form.addHeading(tr("Agent"));
        addProblems("agents", index);
        m_form.addText({tr("Name"), {}}, Form::Text::Name,
                       {[entry] { return entry().name; },
                        [&stage, index](const std::string& name) {
                            return withAgentRenamed(stage.document.file(), index, std::string(trimmed(name)),
                                                    stage.check.latest());
                        }});
        QStringList templates;
        for (const WorldFile::Template& each : document.file().templates) {
            templates.append(toQString(each.name));
        }
        m_form.addChoice({tr("Template"), {}}, templates,
                         {[&document, entry] { return document.file().findTemplate(entry().templateName); },
                          [&document, index](int chosen) {
                              return withAgentKey(document.file(), index, "template",
                                                  document.file().templates[chosen].name);
                          }});
        addVariant(index);
        addNumber(index, tr("How many"), "count", 1);
        addCell(index);
        addNumber(index, tr("Tick offset, in ms"), "tickOffset", 0);
        addSetup(index);
        addButton("chart", tr("Edit its chart"), [&commands = m_commands] { commands.openChart(); });
    }

private:
    std::function<const WorldFile::Agents&()> entryAt(int index) const {
        return [&document = m_document, index]() -> const WorldFile::Agents& {
            return document.file().agents[index];
        };
    }

    void addButton(const QString& iconName, const QString& text, const std::function<void()>& run) {
        m_form.addCommand({text, {}}, iconName, {}, [run](QWidget&) { run(); });
    }

    void addProblems(const char* key, int index) {
        const auto listed = [&stage = m_stage, key, index] {
            QStringList messages;
            for (const Problem& problem : stage.check.latest().problems) {
                if (problem.place.key == key && problem.place.item == index &&
                    problem.severity() == Severity::Error) {
                    messages.append(toQString(problem.message));
                }
            }
            return messages.join('\n');
        };
        m_form.addRemark(listed, true);
    }

    void addVariant(int index) {
        std::vector<std::string> names = variantsOfferedTo(m_stage, index);
        if (names.empty()) {
            return;
        }
        QStringList options(tr("None"));
        std::ranges::transform(names, std::back_inserter(options),
                               [](const std::string& name) { return toQString(name); });
        names.emplace(names.begin());
        m_form.addChoice({tr("Variant"), {}}, options,
                         {[entry = entryAt(index), names] {
                              return static_cast<int>(std::ranges::find(names, entry().variant) -
                                                      names.begin());
                          },
                          [&document = m_document, index, names](int chosen) {
                              return withAgentVariant(document.file(), index, names[chosen]);
                          }});
    }

    /// The key is left out at its usual value.
    void addNumber(int index, const QString& label, const char* key, int usual) {
        const auto get = [entry = entryAt(index), key, usual] {
            const Json* written = entry().json.find(key);
            return Value(written ? written->toInt().value_or(usual) : usual);
        };
        const auto set = [&document = m_document, index, key, usual](const Value& number) {
            return withAgentKey(document.file(), index, key,
                                number.asInt() == usual ? std::nullopt : std::optional<Json>(number.asInt()));
        };
        m_form.addValue({label, {}}, {get, set});
    }

    void addCell(int index) {
        const WorldStage& stage = m_stage;
        const auto entry = entryAt(index);
        const auto setRandom = [&stage, index](const Value& isRandom) {
            const int member = stage.selectedMember();
            const GridCell shown =
                member < 0 ? GridCell() : stage.census().members[member].cell.value_or(GridCell());
            return withAgentPlaced(stage.document.file(), index,
                                   isRandom.asBool() ? std::nullopt : std::optional(shown));
        };
        m_form.addValue({tr("On a random cell"), {}}, {[entry] { return Value(!entry().at); }, setRandom});
        for (int GridCell::*const axis : {&GridCell::x, &GridCell::y}) {
            const auto set = [&stage, entry, index, axis](const Value& number) {
                GridCell cell = entry().at.value_or(GridCell());
                cell.*axis = number.asInt();
                return withAgentPlaced(stage.document.file(), index, cell);
            };
            m_form.addValue({axis == &GridCell::x ? tr("Column") : tr("Row"),
                             {},
                             {},
                             [entry] { return entry().at.has_value(); }},
                            {[entry, axis] { return Value(entry().at.value_or(GridCell()).*axis); }, set});
        }
    }

    void addSetup(int index) {
        WorldDocument& document = m_document;
        const Program* program = programOfEntry(m_stage, index);
        if (program && !program->definition().variables.empty()) {
            m_form.addHeading(tr("Starts with"));
            for (const Definition::Field& variable : program->definition().variables) {
                addSetting(index, variable, choicesFor(program->definition(), variable));
            }
        }
        for (const std::string& key : straySettingsOf(m_stage, index)) {
            addButton("remove", tr("Drop the unknown %1").arg(toQString(key)), [&document, index, key] {
                document.apply(tr("Drop a setup value"), withAgentSetup(document.file(), index, key, {}));
            });
        }
    }

    void addSetting(int index, const Definition::Field& variable, const std::vector<std::string>& choices) {
        const WorldDocument& document = m_document;
        const auto written = [entry = entryAt(index), name = variable.name]() -> const Json* {
            const Json* setup = entry().json.find("setup");
            return setup ? setup->find(name) : nullptr;
        };
        const auto get = [written, variable] {
            const std::optional<Value> value =
                written() ? valueFromJson(*written(), variable.type) : std::nullopt;
            return value.value_or(variable.initialValue());
        };
        const auto set = [&document, index, name = variable.name](const Value& value) {
            return withAgentSetup(document.file(), index, name, toJson(value));
        };
        const auto reset = [&document, index, name = variable.name] {
            return withAgentSetup(document.file(), index, name, {});
        };
        const QString name = toQString(variable.name);
        m_form.addValue({name, {}}, {get, set},
                        Form::Button{tr("Leave %1 as the chart has it").arg(name), "undo", reset,
                                     [written] { return written() != nullptr; }},
                        choices);
    }

    WorldStage& m_stage;
    WorldDocument& m_document;
    WorldCommands& m_commands;
    Form& m_form;
};

} // namespace

Form* makeWorldForm(WorldStage& stage, WorldCommands& commands, QWidget* parent) {
    auto* form = new Form(stage.document, parent);
    WorldFormFiller filler(stage, commands, *form);
    if (const int entry = stage.document.selectedEntry(); entry >= 0) {
        filler.fillForEntry(entry);
    } else if (const int index = stage.document.file().findTemplate(stage.document.selectedTemplate());
               index >= 0) {
        filler.fillForTemplate(index);
    } else {
        filler.fillForWorld();
    }
    return form;
}

std::string worldFormIdentity(const WorldStage& stage) {
    const WorldDocument& document = stage.document;
    const int entry = document.selectedEntry();
    Json::Array parts{entry, document.file().findTemplate(document.selectedTemplate()),
                      document.selectedAgent().empty()};
    if (entry < 0) {
        return toText(parts);
    }
    for (const WorldFile::Template& each : document.file().templates) {
        parts.emplace_back(each.name);
    }
    if (const Program* program = programOfEntry(stage, entry)) {
        for (const Definition::Field& variable : program->definition().variables) {
            parts.emplace_back(Json::Array{variable.name, wordFor(variable.type),
                                           toJson(variable.initialValue()),
                                           Json::strings(choicesFor(program->definition(), variable))});
        }
    }
    parts.push_back(Json::strings(straySettingsOf(stage, entry)));
    parts.push_back(Json::strings(variantsOfferedTo(stage, entry)));
    return toText(parts);
}

} // namespace statewick
