#include "tests/bench/pumped_instance.h"
#include "tests/bench/scxml_models.h"

#include <npc_scxml.h>
#include <ring_scxml.h>

namespace statewick::bench {
namespace {

template <class Chart, class Model>
class CompiledScxml : public PumpedInstance {
public:
    CompiledScxml(QStringList names, int batch) : PumpedInstance(batch), m_names(std::move(names)) {
        m_chart.setDataModel(&m_model);
        m_chart.start();
        pump();
    }

    int checksum() const override { return m_model.sum; }

private:
    void post(int event) override { m_chart.submitEvent(m_names.at(event)); }

    QStringList m_names;
    Model m_model;
    Chart m_chart;
};

} // namespace

Contender scxmlContender(Workload workload, int batch) {
    QStringList names;
    for (const std::string& name : eventNames(workload)) {
        names.append(QString::fromStdString(name));
    }
    const auto start = [=]() -> std::unique_ptr<Instance> {
        if (workload == Workload::Ring) {
            return std::make_unique<CompiledScxml<RingScxml, RingModel>>(names, batch);
        }
        return std::make_unique<CompiledScxml<NpcScxml, NpcModel>>(names, batch);
    };
    return {"QScxml, " + std::to_string(batch) + " a pump", start, true};
}

} // namespace statewick::bench
