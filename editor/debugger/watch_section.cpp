#include "editor/debugger/expression_entry.h"
#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/text_field.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QToolButton>

namespace statewick {
namespace {

class WatchSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(WatchSection)

public:
    explicit WatchSection(RunControl& owner) : RunSection(owner) {
        auto* field = new TextField({.isLive = false});
        field->setAccessibleName(tr("New watch"));
        field->setPlaceholderText(tr("An expression, then Enter"));
        layout()->addWidget(new ExpressionEntry(owner, field, std::nullopt, [&owner](const Watch& watch) {
            std::vector<std::string> watches = owner.watches();
            watches.push_back(watch.text());
            owner.setWatches(std::move(watches));
        }));
        connect(&owner, &RunControl::watchesChanged, this, &WatchSection::rebuild);
    }

private:
    void build() override {
        addHeading(tr("Watches"));
        m_values.clear();
        m_watches = std::vector<Watch>(simulator().watches().begin(), simulator().watches().end());
        for (int position = 0; std::cmp_less(position, m_watches.size()); ++position) {
            const QString text = toQString(m_watches[position].text());
            ElidedLabel* value = m_values.emplace_back(new ElidedLabel);
            value->setAccessibleName(tr("Value of %1").arg(text));
            value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
            value->setProperty("role", "heading");
            value->setFixedWidth(104);
            value->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
            QToolButton* remove = iconButton("close", tr("Stop watching %1").arg(text));
            connect(remove, &QToolButton::clicked, this, [this, position] {
                std::vector<std::string> watches = simulator().watches();
                watches.erase(watches.begin() + position);
                simulator().setWatches(std::move(watches));
            });
            addRow({new ElidedLabel(text), value, remove});
        }
    }

    void refresh() override {
        for (std::size_t position = 0; position < m_values.size(); ++position) {
            const Result<std::string> value = m_watches[position].textIn(focus());
            m_values[position]->setWholeText(toQString(value ? *value : value.error().message));
            setStyleFlag(*m_values[position], "invalid", !value);
        }
    }

    std::vector<Watch> m_watches;
    std::vector<ElidedLabel*> m_values;
};

} // namespace

QWidget* makeWatchSection(RunControl& simulator) {
    return new WatchSection(simulator);
}

} // namespace statewick
