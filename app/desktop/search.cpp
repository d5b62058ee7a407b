#include "app/desktop/search.h"

#include "app/desktop/main_window.h"
#include "core/chart/label.h"
#include "editor/display/element_display.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/quick_pick.h"

#include <QMenuBar>

namespace statewick {
namespace {

void showOverCanvas(MainWindow& window, const QString& prompt, std::vector<QuickPick::Entry> entries) {
    const QSize size(560, 300);
    const QWidget& centre = *window.centralWidget();
    showQuickPick(window, centre.mapToGlobal(QPoint((centre.width() - size.width()) / 2, 44)),
                  {prompt, std::move(entries), size});
}

QString detailOf(const std::vector<std::string>& parts) {
    return toQString(join(parts, " ")).simplified();
}

void addCommands(const QList<QAction*>& actions, const QString& prefix,
                 std::vector<QuickPick::Entry>& entries) {
    for (QAction* action : actions) {
        const QString name = prefix + action->text().remove('&');
        if (action->menu()) {
            const bool isTopLevel = qobject_cast<QMenuBar*>(action->menu()->parent()) != nullptr;
            addCommands(action->menu()->actions(), isTopLevel ? QString() : name + ": ", entries);
        } else if (action->isVisible() && !action->isSeparator()) {
            entries.push_back({name, action->shortcut().toString(QKeySequence::NativeText),
                               [action] { action->trigger(); }, action->isEnabled()});
        }
    }
}

} // namespace

void showFind(MainWindow& window) {
    OpenChart& open = window.current();
    const ChartIndex& index = open.document().index();
    std::vector<QuickPick::Entry> entries;
    const auto add = [&](const Element& element, const QString& text, const QString& detail) {
        entries.push_back({text, detail, [&open, element] { open.show(element); }});
    };
    for (StateIndex position = 1; position < index.tree().size(); ++position) {
        const State& state = index.state(position);
        std::vector<std::string> texts{state.entry, state.task, state.exit, state.tick, state.leaveIf};
        for (const Setting& setting : state.with) {
            texts.insert(texts.end(), {setting.constant, "=", setting.code});
        }
        texts.push_back(state.note);
        add(Element::state(state.id), toQString(index.tree().path(position)), detailOf(texts));
    }
    for (const DeclarationKind kind : declarationKinds) {
        int position = 0;
        for (const Declaration& declaration : index.chart().declared(kind)) {
            add(Element::declaration(kind, position++), declarationSummary(kind, declaration),
                detailOf({wordsFor(kind).singular.toStdString(), declaration.enumName, declaration.code,
                          declaration.note}));
        }
    }
    for (const Shared<Transition>& transition : *index.chart().transitions) {
        const std::string ends =
            join(transition->from, ", ") + (transition->to.empty() ? "" : " → ") + join(transition->to, ", ");
        add(Element::transition(transition->id), toQString(ends),
            detailOf({labelText(*transition), transition->weight, transition->cooldown, transition->note}));
    }
    int position = 0;
    for (const Variant& variant : *index.chart().variants) {
        add(Element::variant(position++), toQString(variant.name),
            detailOf({MainWindow::tr("Variant").toStdString(), variant.note}));
    }
    position = 0;
    for (const Rule& rule : *index.chart().rules) {
        add(Element::rule(position++), MainWindow::tr("Rule"),
            detailOf({rule.subject, rule.whileCondition, rule.note}));
    }
    showOverCanvas(window, MainWindow::tr("Find a name, a label, code or a note"), std::move(entries));
}

void showCommandPalette(MainWindow& window) {
    std::vector<QuickPick::Entry> entries;
    addCommands(window.menuBar()->actions(), {}, entries);
    showOverCanvas(window, MainWindow::tr("Type a command"), std::move(entries));
}

} // namespace statewick
