#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/debugger/simulator.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/quiet_wheel.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QLabel>

namespace statewick {
namespace {

class VariantSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(VariantSection)

public:
    explicit VariantSection(Simulator& owner) : RunSection(owner), m_owner(owner) {}

private:
    void build() override {
        const Program& program = machine().program();
        if (program.base().definition().variants.empty() || simulator().watched()) {
            return;
        }
        auto* list = new QuietComboBox;
        list->setAccessibleName(tr("Variant"));
        list->setToolTip(plainToolTip(tr("Choosing a variant starts the run again")));
        list->addItem(tr("None"), QString());
        for (const Definition::Variant& variant : program.base().definition().variants) {
            list->addItem(toQString(variant.name), toQString(variant.name));
        }
        list->setCurrentIndex(std::max(list->findData(toQString(program.variantName())), 0));
        connect(list, &QComboBox::activated, this,
                [this, list] { m_owner.chooseVariant(list->currentData().toString().toStdString()); });
        column().addSpacing(8);
        addRow({plainLabel(tr("Variant"), "heading"), list});
    }

    void refresh() override {}

    Simulator& m_owner;
};

} // namespace

QWidget* makeVariantSection(Simulator& simulator) {
    return new VariantSection(simulator);
}

} // namespace statewick
