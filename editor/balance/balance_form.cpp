#include "editor/balance/balance_form.h"

#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "core/chart/json_members.h"
#include "core/tuning/value_text.h"
#include "editor/debugger/stand_in_choice.h"
#include "editor/inspector/form.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/quick_pick.h"

#include <QFileDialog>
#include <QScrollBar>

namespace statewick {
namespace {

std::optional<Json> codeUnlessBlank(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional<Json>(text);
}

std::string textOfSweep(const Json& values) {
    const std::string list = toText(values, JsonSpacing::Spaced);
    return list.substr(1, list.size() - 2);
}

/// Numbers may be durations. Text needs its quotes, since it may hold a comma.
Result<Json> sweepFromText(const std::string& text, const Sweepable* swept) {
    if (!swept || swept->isList || isStringOrAgent(swept->type.type)) {
        const Result<ParsedJson> json = parseJson('[' + text + ']');
        return json ? Result<Json>(json->root)
                    : Error{BalanceForm::tr(
                                "Write the values with commas between them, and text in double quotes.")
                                .toStdString()};
    }
    Json::Array values;
    for (const std::string& item : split(text, ',')) {
        Result<Json> value =
            trimmed(item).empty() ? Json() : valueFromText(std::string(trimmed(item)), swept->type.type);
        if (!value) {
            return value;
        }
        if (!value->isNull()) {
            values.push_back(std::move(*value));
        }
    }
    return Json(std::move(values));
}

/// Its own value; and for a number, half and twice that.
Json firstSweepOf(const Sweepable& swept, const Program& program) {
    const Definition::Constant* constant = program.constant(swept.declared);
    const std::vector<Value> own =
        constant ? constant->values
                 : std::vector{
                       program.definition().variables[program.findVariable(swept.declared)].initialValue()};
    Json::Array values;
    std::ranges::transform(own, std::back_inserter(values), [](const Value& value) { return toJson(value); });
    if (swept.isList) {
        return Json::Array{Json(std::move(values))};
    }
    if (swept.type == Type::Bool) {
        return Json::Array{false, true};
    }
    if (swept.type == Type::Int && std::abs(own.front().asFloat()) < 1e9 &&
        std::abs(own.front().asInt()) > 1) {
        return Json::Array{own.front().asInt() / 2, own.front().asInt(), own.front().asInt() * 2};
    }
    if (swept.type == Type::Float && own.front().asFloat() != 0) {
        return Json::Array{own.front().asFloat() / 2, own.front().asFloat(), own.front().asFloat() * 2};
    }
    return values;
}

} // namespace

BalanceForm::BalanceForm(BalanceDocument& document, const LiveBalance& balance)
    : m_document(document), m_balance(balance) {
    connect(&document, &BalanceDocument::changed, this, &BalanceForm::follow);
    connect(&balance, &LiveBalance::checkFinished, this, [this] {
        if (const Cast& cast = m_balance.checked().cast; !cast.tested.empty()) {
            m_sweepables = sweepablesOf(cast);
            m_variants = variantsOf(cast);
            m_tasks = tasksOf(cast);
        }
        if (m_balance.checked().plan) {
            m_loneNames = listOfSentences(m_balance.checked().loneNames);
        }
        follow();
    });
    follow();
}

void BalanceForm::focus(const Place& place) {
    m_form->focus(place);
}

std::string BalanceForm::identity() const {
    const BalanceFile& file = m_document.file();
    Json::Array parts{static_cast<int>(file["measures"].members().size())};
    for (const Json::Member& sweep : file["sweep"].members()) {
        parts.emplace_back(sweep.key);
    }
    for (const Definition::HostFunction& task : m_tasks) {
        parts.emplace_back(Json::Array{task.name, task.canFail});
    }
    for (const Json::Member& task : file["tasks"].members()) {
        if (std::ranges::count(m_tasks, task.key, &Definition::HostFunction::name) == 0) {
            parts.emplace_back(Json::Array{task.key});
        }
    }
    return toText(parts);
}

void BalanceForm::follow() {
    if (std::string wanted = identity(); wanted != m_identity) {
        const int scrolled = verticalScrollBar()->value();
        m_identity = std::move(wanted);
        dropForm();
        m_form = new Form(m_document, widget());
        m_form->addRemark(
            [this] {
                QStringList messages;
                for (const Problem& problem : m_balance.checked().problems) {
                    if (problem.severity() == Severity::Error && messages.size() < 3) {
                        messages.append(
                            tr("%1: %2").arg(toQString(problem.where), toQString(problem.message)));
                    }
                }
                return messages.join('\n');
            },
            true);
        m_form->addRemark([this] { return toQString(m_document.file()["note"].text()); });
        addFile("chart", tr("Chart or world"));
        addFile("game", tr("Stand-in for the game"));
        addRuns();
        addMeasures();
        addVariants();
        addSweeps();
        addTasks();
        showForm(*m_form, m_form->messages());
        QTimer::singleShot(0, this, [this, scrolled] { verticalScrollBar()->setValue(scrolled); });
    }
    m_form->refresh();
}

void BalanceForm::addFile(const char* key, const QString& heading) {
    const bool isGame = key == std::string_view("game");
    const auto isNamed = [this, key] { return !m_document.file().pathOf(key).empty(); };
    m_form->addHeading(heading);
    m_form->addCommand(
        {heading, key, tr("Open it in its own tab"), isNamed}, "chart",
        [this, key] {
            const QString name = QFileInfo(toQString(m_document.file().pathOf(key))).fileName();
            return withoutMnemonics(fontMetrics().elidedText(name, Qt::ElideMiddle, 190));
        },
        [this, key](QWidget&) { emit fileWanted(toQString(m_document.file().pathOf(key))); });
    const auto lacksFile = [isNamed] { return !isNamed(); };
    m_form->addCommand({isGame ? tr("Choose a stand-in…") : tr("Choose another…"),
                        {},
                        {},
                        isGame ? std::function(lacksFile) : nullptr},
                       "open", {}, [this, key](QWidget&) { askForFile(key); });
    if (!isGame) {
        return;
    }
    m_form->addCommand({tr("Make one from the game calls"), {}, {}, lacksFile}, "add", {},
                       [this](QWidget&) { makeSkeleton(); });
    m_form->addButtons({tr("Go without it"), {}, {}, isNamed}, {},
                       {{tr("Go without it"), "close",
                         [this] { return FormEdit(withBalanceKey(m_document.file(), "game", {})); }}});
    m_form->addRemark([this] { return m_loneNames; });
}

void BalanceForm::askForFile(const char* key) {
    const bool isGame = key == std::string_view("game");
    const QString path = QFileDialog::getOpenFileName(
        this, isGame ? tr("Choose a Stand-in for the Game") : tr("Choose What to Balance"),
        QFileInfo(toQString(m_document.file().pathOf("chart"))).path(),
        isGame ? tr("Charts (*.fsm.json)") : tr("Charts and worlds (*.fsm.json *.world.json)"));
    if (!path.isEmpty()) {
        m_document.apply(tr("Choose a file"), withBalanceLink(m_document.file(), key, path.toStdString()));
    }
}

void BalanceForm::makeSkeleton() {
    const Cast& cast = m_balance.checked().cast;
    const std::string subject = m_document.file().pathOf("chart");
    if (cast.tested.empty() || isAnExample(subject)) {
        emit m_document.refused(
            cast.tested.empty()
                ? tr("Mend the errors first.")
                : tr("A stand-in is kept beside its chart. Save a copy of the example, and balance that."));
        return;
    }
    std::vector<const Definition*> tested(cast.tested.size());
    std::ranges::transform(cast.tested, tested.begin(),
                           [](const Cast::Member& member) { return &member.program->definition(); });
    const Result<std::string> path = writeSkeletonGame(subject, tested, cast.world != nullptr);
    m_document.apply(tr("Make a stand-in"),
                     path ? withBalanceLink(m_document.file(), "game", *path) : path.error());
    if (path) {
        emit fileWanted(toQString(*path));
    }
}

void BalanceForm::addCode(const QString& label, const char* key, const QString& help) {
    m_form->addText({label, key, help}, Form::Text::Expression,
                    {[this, key] { return codeOf(m_document.file()[key]); },
                     [this, key](const std::string& code) {
                         return withBalanceKey(m_document.file(), key, codeUnlessBlank(code));
                     }});
}

void BalanceForm::addRuns() {
    m_form->addHeading(tr("Runs"));
    m_form->addValue(
        {tr("For each case"), "runs"},
        {[this] { return Value(m_document.file().runs); },
         [this](const Value& runs) { return withBalanceKey(m_document.file(), "runs", runs.asInt()); }});
    m_form->addValue(
        {tr("Seed"), "seed"},
        {[this] { return Value(m_document.file().seed); },
         [this](const Value& seed) { return withBalanceKey(m_document.file(), "seed", seed.asInt()); }});
    addCode(tr("A run ends when"), "until", tr("either side finishes"));
    addCode(tr("Time limit"), "limit", tr("10min"));
}

void BalanceForm::addMeasures() {
    m_form->addHeading(tr("Measures, beside the time"));
    for (int item = 0; item < std::ssize(m_document.file()["measures"].members()); ++item) {
        const auto measure = [this, item]() -> const Json::Member& {
            return m_document.file()["measures"].members()[item];
        };
        const auto withCode = [this, measure](std::optional<Json> code) {
            return FormEdit(withBalanceEntry(m_document.file(), "measures", measure().key, std::move(code)));
        };
        m_form->addText({tr("Name of measure %1").arg(item + 1), {}}, Form::Text::Name,
                        {[measure] { return measure().key; },
                         [this, item](const std::string& name) {
                             return withMeasureRenamed(m_document.file(), item, std::string(trimmed(name)));
                         }});
        m_form->addSideButton(
            {tr("Remove measure %1").arg(item + 1), "remove", [withCode] { return withCode({}); }});
        m_form->addText({tr("Its value at the end"),
                         "measures",
                         tr("such as health, or in(Flee)"),
                         {},
                         {},
                         [item] { return item; }},
                        Form::Text::Expression, {[measure] { return codeOf(measure().value); }, withCode});
    }
    const auto added = [this] {
        std::string name = "measure";
        for (int number = 2; m_document.file()["measures"].find(name); ++number) {
            name = "measure" + std::to_string(number);
        }
        return FormEdit(withBalanceEntry(m_document.file(), "measures", name, "0"));
    };
    m_form->addButtons({tr("Add a measure"), {}}, {}, {{tr("Add a measure"), "add", added}});
}

void BalanceForm::addVariants() {
    const auto chosen = [this] {
        References names;
        std::ranges::transform(m_document.file()["variants"].items(), std::back_inserter(names), &Json::text);
        return names;
    };
    const auto choose = [this](const References& names) {
        Json::Array variants;
        std::ranges::transform(names, std::back_inserter(variants),
                               [](const std::string& name) { return name.empty() ? Json() : Json(name); });
        return FormEdit(withBalanceKey(m_document.file(), "variants",
                                       variants.empty() ? std::nullopt : std::optional<Json>(variants)));
    };
    const auto offers = [this, chosen] {
        References names = m_variants;
        names.emplace(names.begin());
        std::erase_if(names, [taken = chosen()](const std::string& name) {
            return std::ranges::count(taken, name) > 0;
        });
        return names;
    };
    m_form->addHeading(tr("Cases"));
    m_form->addChips(
        {tr("Variants, side by side"),
         "variants",
         {},
         [this, chosen] { return !m_variants.empty() || !chosen().empty(); }},
        {chosen, choose}, offers,
        [](const std::string& name) { return name.empty() ? tr("As written") : toQString(name); },
        tr("As written"));
}

void BalanceForm::addSweeps() {
    int item = 0;
    for (const Json::Member& sweep : m_document.file()["sweep"].members()) {
        const std::string& name = sweep.key;
        const auto set = [this, name](const std::string& text) {
            const auto swept = std::ranges::find(m_sweepables, name, &Sweepable::name);
            const Result<Json> values = sweepFromText(text, swept == m_sweepables.end() ? nullptr : &*swept);
            return values ? FormEdit(withBalanceEntry(m_document.file(), "sweep", name, *values))
                          : values.error();
        };
        m_form->addText(
            {tr("Sweep %1").arg(toQString(name)), "sweep", "2, 5, 8", {}, {}, [own = item++] { return own; }},
            Form::Text::Name,
            {[this, name] { return textOfSweep(memberOrNull(m_document.file()["sweep"], name)); }, set});
        m_form->addSideButton({tr("Stop sweeping %1").arg(toQString(name)), "remove", [this, name] {
                                   return FormEdit(withBalanceEntry(m_document.file(), "sweep", name, {}));
                               }});
    }
    m_form->addCommand({tr("Sweep a constant…"), {}, tr("Try several values of a constant")}, "add", {},
                       [this](QWidget& button) { askForSweep(button); });
}

void BalanceForm::askForSweep(QWidget& button) {
    const Cast& cast = m_balance.checked().cast;
    QuickPick pick{tr("A constant, or a first value"), {}};
    for (const Sweepable& each : cast.tested.empty() ? std::vector<Sweepable>() : sweepablesOf(cast)) {
        const auto add = [this, name = each.name,
                          values = firstSweepOf(each, *membersOf(cast)[each.members.front()]->program)] {
            m_document.apply(tr("Add a sweep"), withBalanceEntry(m_document.file(), "sweep", name, values));
        };
        if (!m_document.file()["sweep"].find(each.name)) {
            pick.entries.push_back({toQString(each.name), each.isConstant ? QString() : tr("variable"), add});
        }
    }
    showQuickPick(*this, button.mapToGlobal(button.rect().bottomLeft()), std::move(pick));
}

void BalanceForm::addTasks() {
    std::vector<Definition::HostFunction> tasks = m_tasks;
    for (const Json::Member& task : m_document.file()["tasks"].members()) {
        if (std::ranges::count(m_tasks, task.key, &Definition::HostFunction::name) == 0) {
            tasks.push_back({task.key});
        }
    }
    if (!tasks.empty()) {
        m_form->addHeading(tr("Tasks"));
    }
    for (const Definition::HostFunction& task : tasks) {
        const auto timing = [this, name = task.name]() -> const Json& {
            return memberOrNull(m_document.file()["tasks"], name);
        };
        const auto bindingOf = [&](const char* key) {
            const auto set = [this, timing, key, name = task.name](const std::string& code) {
                constexpr std::string_view order[] = {"takes", "fails"};
                const Json next = withMemberInOrder(timing(), key, codeUnlessBlank(code), order);
                return FormEdit(
                    withBalanceEntry(m_document.file(), "tasks", name,
                                     next.members().empty() ? std::nullopt : std::optional(next)));
            };
            return Binding<std::string>{[timing, key] { return codeOf(memberOrNull(timing(), key)); }, set};
        };
        m_form->addText({tr("%1 takes").arg(toQString(task.name)), "tasks", tr("such as random(2s, 5s)")},
                        Form::Text::Expression, bindingOf("takes"));
        m_form->addText({tr("%1 fails if").arg(toQString(task.name)),
                         {},
                         tr("such as chance(0.1)"),
                         [timing, canFail = task.canFail] { return canFail || timing().find("fails"); }},
                        Form::Text::Expression, bindingOf("fails"));
    }
}

} // namespace statewick
