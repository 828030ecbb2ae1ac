/** Scala's ranges, iterators, tuples and options. */
object Collections {
  val prices: Vector[(String, Int)] = Vector.tabulate(100)(index => (s"item$index", index))

  def total(limit: Int): Int = prices.iterator.map { case (name, price) => (name.length, price) }
    .filter(_._2 < limit).foldLeft(0) { case (sum, (length, price)) => sum + Option(price).map(_ + length).getOrElse(0) }

  def sum(): Long = {
    var sum = 0L
    for (limit <- 0 until 200) sum += total(limit)
    sum
  }

  def main(args: Array[String]): Unit = Hot.measure(2500, new java.util.function.LongSupplier { def getAsLong: Long = sum() })
}
