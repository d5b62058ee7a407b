#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/document/qt_strings.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QLineEdit>
#include <QToolButton>

namespace statewick {
namespace {

class WatchSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(WatchSection)

public:
    explicit WatchSection(RunControl& owner)
        : RunSection(owner), m_field(new QLineEdit), m_mistake(plainLabel({})) {
        m_field->setAccessibleName(tr("New watch"));
        m_field->setPlaceholderText(tr("An expression, then Enter"));
        m_mistake->setProperty("invalid", true);
        layout()->addWidget(m_field);
        layout()->addWidget(m_mistake);
        m_mistake->hide();
        connect(m_field, &QLineEdit::textEdited, m_mistake, &QWidget::hide);
        connect(m_field, &QLineEdit::returnPressed, this, &WatchSection::addTyped);
    }

private:
    void addTyped() {
        Watch watch(m_field->text().trimmed().toStdString());
        if (watch.text().empty() || !simulator().focus()) {
            return;
        }
        if (const std::optional<Error> mistake = watch.mistakeIn(machine().sharedProgram())) {
            m_mistake->setText(toQString(mistake->message));
            return m_mistake->show();
        }
        m_watches.push_back(std::move(watch));
        m_field->clear();
        rebuild();
    }

    void build() override {
        addHeading(tr("Watches"));
        m_values.clear();
        for (int position = 0; std::cmp_less(position, m_watches.size()); ++position) {
            const QString text = toQString(m_watches[position].text());
            ElidedLabel* value = m_values.emplace_back(new ElidedLabel);
            value->setAccessibleName(tr("Value of %1").arg(text));
            value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
            value->setProperty("role", "heading");
            value->setFixedWidth(72);
            value->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
            QToolButton* remove = iconButton("close", tr("Stop watching %1").arg(text));
            connect(remove, &QToolButton::clicked, this, [this, position] {
                m_watches.erase(m_watches.begin() + position);
                rebuild();
            });
            addRow({new ElidedLabel(text), value, remove});
        }
    }

    void refresh() override {
        for (std::size_t position = 0; position < m_values.size(); ++position) {
            const Result<Value> value = m_watches[position].valueIn(focus());
            m_values[position]->setWholeText(toQString(value ? toLiteral(*value) : value.error().message));
            setStyleFlag(*m_values[position], "invalid", !value);
        }
    }

    std::vector<Watch> m_watches;
    std::vector<ElidedLabel*> m_values;
    QLineEdit* m_field;
    QLabel* m_mistake;
};

} // namespace

QWidget* makeWatchSection(RunControl& simulator) {
    return new WatchSection(simulator);
}

} // namespace statewick
