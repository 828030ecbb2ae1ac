object Words {
  def main(args: Array[String]): Unit =
    println(List("one", "two", "three", "seven").groupBy(_.length).mapValues(_.size))
}
