import java.util.concurrent.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;

/** Runs a script with objects, closures, patterns and JSON. */
public class Rhino implements Callable<Object> {
    private static final String SOURCE = "var orders = [], sums = {};"
            + "for (var id = 0; id < 2000; id++) orders.push({id: id, customer: 'c' + id % 97, price: id * 31 % 500});"
            + "JSON.parse(JSON.stringify(orders)).filter(function (order) { return /[1-7]$/.test(order.customer); })"
            + "  .sort(function (a, b) { return a.price - b.price || a.id - b.id; })"
            + "  .forEach(function (order) { sums[order.customer] = (sums[order.customer] || 0) + order.price; });"
            + "Object.keys(sums).map(function (name) { return name.toUpperCase() + sums[name]; }).join();";

    private final Context context = Context.enter();
    private final Scriptable scope = context.initStandardObjects();
    private final Script script = context.compileString(SOURCE, "orders", 1, null);

    @Override
    public Object call() {
        return script.exec(context, scope).toString().hashCode();
    }
}
